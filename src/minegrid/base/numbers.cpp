#include "minegrid/base/numbers.hpp"

#include <algorithm>
#include <string>

#include "minegrid/base/text.hpp"

namespace minegrid {
namespace {

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// Removes a leading sign and tells whether it was a minus.
bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

}  // namespace

ScaledNumber parse_scaled(std::string_view text, int places) {
  using enum ScaledNumber::Fault;
  const bool is_negative = take_sign(text);

  // The number of units is `digits` followed by `zeros` zeros, or less that many digits.
  std::int64_t zeros = places;
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
    std::string_view power = text.substr(e + 1);
    const std::int64_t sign = take_sign(power) ? -1 : 1;
    if (!all_digits(power)) return {.fault = malformed};
    constexpr std::uint64_t huge = INT32_MAX;
    zeros += sign * static_cast<std::int64_t>(std::min(whole_number(power).value_or(huge), huge));
    text = text.substr(0, e);
  }
  std::string digits(text);
  if (const std::size_t point = text.find('.'); point != std::string_view::npos) {
    digits.erase(point, 1);
    zeros -= std::ssize(text.substr(point + 1));
  }
  if (!all_digits(digits)) return {.fault = malformed};
  for (; digits.ends_with('0'); ++zeros) digits.pop_back();

  constexpr std::int64_t most_digits = 20;
  if (digits.empty()) return {};
  if (is_negative) return {.fault = negative};
  if (zeros < 0) {
    digits.resize(std::max<std::int64_t>(std::ssize(digits) + zeros, 0));
    if (digits.empty()) return {.fault = too_precise};
  }
  const auto units =
      whole_number(digits.append(std::clamp<std::int64_t>(zeros, 0, most_digits), '0'));
  if (!units) return {.fault = too_large};
  return {*units, zeros < 0 ? too_precise : none};
}

}  // namespace minegrid
