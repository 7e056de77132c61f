#include "minegrid/generate/decimal.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "minegrid/error.hpp"

namespace minegrid {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

bool all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Removes a leading sign and tells whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

/// digits x 10^exponent, with no zero at either end of the digits. Zero itself has none.
struct Scientific {
  bool negative = false;
  std::string digits;
  std::int64_t exponent = 0;
};

std::optional<Scientific> scan(std::string_view text) {
  Scientific number{.negative = take_sign(text)};
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    std::string_view power = text.substr(e + 1);
    const bool negative = take_sign(power);
    if (!all_digits(power)) return std::nullopt;
    std::int32_t size = INT32_MAX;  // An exponent that does not fit leaves this as it is.
    std::from_chars(power.data(), power.data() + power.size(), size);
    number.exponent = negative ? -size : size;
    text = text.substr(0, e);
  }
  number.digits = text;
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    number.digits.erase(point, 1);
    number.exponent -= std::ssize(text.substr(point + 1));
  }
  if (!all_digits(number.digits)) return std::nullopt;
  number.digits.erase(0, number.digits.find_first_not_of('0'));
  for (; number.digits.ends_with('0'); ++number.exponent) number.digits.pop_back();
  return number;
}

}  // namespace

Decimal Decimal::parse(std::string_view text) {
  const std::optional<Scientific> number = scan(text);
  if (!number) throw Error(fmt::format("'{}' is not a decimal number such as 0.156", text));
  if (number->digits.empty()) return {};

  const bool is_one = number->digits == "1" && number->exponent == 0;
  if (number->negative || (std::ssize(number->digits) + number->exponent > 0 && !is_one)) {
    throw Error(fmt::format("'{}' is outside the range from 0 to 1", text));
  }
  if (number->exponent < -places) {
    throw Error(fmt::format("'{}' has more than {} decimal places", text, places));
  }
  return Decimal(std::stoull(number->digits + std::string(places + number->exponent, '0')));
}

std::string Decimal::text() const {
  if (units_ == 0) return "0";
  if (units_ == units_in_one) return "1";
  std::string digits = fmt::format("0.{:0{}}", units_, places);
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits;
}

std::vector<Decimal> parse_densities(std::string_view list) {
  std::vector<Decimal> densities;
  for (const std::string_view item : split(list, ',')) {
    const std::vector<std::string_view> parts = split(item, ':');
    const bool is_range = parts.size() > 1;
    if (is_range && parts.size() != 3) {
      throw Error(fmt::format("'{}' is not a range FROM:TO:STEP such as 0.1:0.2:0.01", item));
    }
    const std::uint64_t from = Decimal::parse(parts[0]).units();
    const std::uint64_t to = is_range ? Decimal::parse(parts[1]).units() : from;
    const std::uint64_t step = is_range ? Decimal::parse(parts[2]).units() : 1;
    if (step == 0) throw Error(fmt::format("the range '{}' has a step of zero", item));
    if (to < from) throw Error(fmt::format("the range '{}' ends below its start", item));
    if ((to - from) / step >= max_densities - densities.size()) {
      throw Error(fmt::format("'{}' goes over the limit of {} densities", item, max_densities));
    }
    for (std::uint64_t units = from; units <= to; units += step)
      densities.push_back(Decimal(units));
  }
  return densities;
}

}  // namespace minegrid
