#include "cli/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>

#include "cli/arguments.hpp"
#include "minegrid/base/numbers.hpp"

namespace minegrid::cli {

std::uint64_t whole_number(std::string_view text) {
  const auto [value, fault] = parse_scaled(text, 0);
  if (fault == ScaledNumber::Fault::none) return value;
  if (fault == ScaledNumber::Fault::too_large) throw Error(fmt::format("'{}' is too large", text));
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

Interval interval_value(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, ':');
  if (ends.size() > 2) throw Error(fmt::format("found '{}', expected LO:HI", text));
  if (ends.size() == 1) return {whole_number(text), whole_number(text)};
  Interval interval;
  if (!ends[0].empty()) interval.low = whole_number(ends[0]);
  if (!ends[1].empty()) interval.high = whole_number(ends[1]);
  if (interval.empty()) throw Error(fmt::format("{} is an empty range", text));
  return interval;
}

Shape size_value(std::string_view text) {
  const std::size_t x = text.find_first_of("xX");
  const std::uint64_t width = positive_number(text.substr(0, x));
  return {width, x == std::string_view::npos ? width : positive_number(text.substr(x + 1))};
}

Cell cell_value(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 2) throw Error(fmt::format("found '{}', expected ROW,COL", text));
  return {positive_number(parts[0]) - 1, positive_number(parts[1]) - 1};
}

std::size_t choice_of(std::string_view text, const std::vector<std::string_view>& choices) {
  const auto found = std::ranges::find(choices, text);
  if (found != choices.end()) return found - choices.begin();
  throw Error(fmt::format("found '{}', expected one of {}{}", text, fmt::join(choices, ", "),
                          suggestion(text, choices)));
}

}  // namespace minegrid::cli
