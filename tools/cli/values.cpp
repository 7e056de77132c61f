#include "cli/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "cli/arguments.hpp"
#include "minegrid/formats/ascii.hpp"

namespace minegrid::cli {

std::uint64_t whole_number(std::string_view text) {
  constexpr std::uint64_t most_digits = 20;
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  std::string_view power = e < text.size() ? text.substr(e + 1) : "0";
  if (power.starts_with('+')) power.remove_prefix(1);
  const std::optional<std::uint64_t> exponent = minegrid::whole_number(power);

  // The point is moved as text, so nothing is ever rounded.
  std::string digits(text.substr(0, e));
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (exponent && !digits.empty() && std::ranges::all_of(digits, is_digit)) {
    const std::size_t whole_digits = point + std::min(*exponent, most_digits + digits.size());
    if (digits.find_first_not_of('0', whole_digits) == std::string::npos) {
      digits.resize(whole_digits, '0');
      if (const auto value = minegrid::whole_number("0" + digits)) return *value;
      throw Error(fmt::format("'{}' is too large", text));
    }
  }
  throw Error(fmt::format("found '{}', expected a whole number that is not negative", text));
}

std::uint64_t positive_number(std::string_view text) {
  const std::uint64_t value = whole_number(text);
  if (value == 0) throw Error(fmt::format("found '{}', expected 1 or more", text));
  return value;
}

std::size_t thread_number(std::string_view text) {
  constexpr std::uint64_t most_threads = 1024;
  const std::uint64_t value = positive_number(text);
  if (value > most_threads)
    throw Error(fmt::format("{} is over the limit of {}", value, most_threads));
  return value;
}

Shape size_value(std::string_view text) {
  const std::size_t x = text.find_first_of("xX");
  const std::uint64_t width = positive_number(text.substr(0, x));
  return {width, x == std::string_view::npos ? width : positive_number(text.substr(x + 1))};
}

Cell cell_value(std::string_view text) {
  const std::vector<std::string_view> parts = split_at(',', text);
  if (parts.size() != 2) throw Error(fmt::format("found '{}', expected ROW,COL", text));
  return {positive_number(parts[0]) - 1, positive_number(parts[1]) - 1};
}

std::vector<std::string_view> split_at(char separator, std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::size_t choice_of(std::string_view text, const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found != choices.end()) return found - choices.begin();
  throw Error(fmt::format("found '{}', expected one of {}{}", text, fmt::join(choices, ", "),
                          suggestion(text, choices)));
}

}  // namespace minegrid::cli
