#include "minegrid/generate/decimal.hpp"

#include <fmt/format.h>

#include "minegrid/base/numbers.hpp"
#include "minegrid/base/text.hpp"
#include "minegrid/error.hpp"

namespace minegrid {

Decimal Decimal::parse(std::string_view text) {
  using enum ScaledNumber::Fault;
  const auto [units, fault] = parse_scaled(text, places);
  if (fault == none && units <= units_in_one) return Decimal(units);
  if (fault == malformed)
    throw Error(fmt::format("'{}' is not a decimal number such as 0.156", text));
  if (fault == too_precise && units < units_in_one)
    throw Error(fmt::format("'{}' has more than {} decimal places", text, places));
  throw Error(fmt::format("'{}' is outside the range from 0 to 1", text));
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
