#include "minegrid/formats/text/cells.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace minegrid {
namespace {

/// The safe symbols that go with a mine symbol.
Symbols partners_of(Symbols mine) {
  using namespace symbol;
  switch (mine) {
    case hash:
      return dot | named_safe;
    case cross:
      return dot | ring | named_safe;
    case minus_one:
      return zero | count | named_safe;
    case one_as_mine:
      return zero | named_safe;
    default:
      return safes;
  }
}

/// The value of `1.0`, `1,0` or `-1.000e+00`, if it is one that a cell can have.
std::optional<int> cell_value(std::string_view field) {
  std::array<char, 64> digits;
  const std::size_t sign = field.starts_with('-') ? 1 : 0;
  if (field.size() > digits.size() || field.size() < sign + 3) return std::nullopt;
  // One digit before the point and some after it, so that no row of cells passes for a number.
  if (!is_digit(field[sign]) || is_digit(field[sign + 1]) || !is_digit(field.back())) {
    return std::nullopt;
  }
  const char* const last = std::replace_copy(field.begin(), field.end(), digits.data(), ',', '.');
  double value = 0;
  const auto [end, problem] = std::from_chars(digits.data(), last, value);
  const bool fits = value >= -1 && value <= 8 && value == std::trunc(value);
  if (problem != std::errc() || end != last || !fits) return std::nullopt;
  return static_cast<int>(value);
}

}  // namespace

Clash clash_among(Symbols symbols) {
  using namespace symbol;
  const Symbols mine = symbols & mines;
  if ((symbols & unknown) != 0) return Clash::unknown;
  if ((symbols & dot) != 0 && (symbols & digits) != 0) return Clash::players_view;
  if (std::popcount(mine) > 1) return Clash::two_mines;
  if (mine == one_as_mine && (symbols & count) != 0) return Clash::counts_without_mines;
  if ((symbols & ring) != 0 && (symbols & (dot | digits)) != 0) return Clash::odd_pair;
  const Symbols safe = (symbols & safes) | ((symbols & unsettled_one) != 0 ? count : 0);
  return (safe & ~partners_of(mine)) != 0 ? Clash::odd_pair : Clash::none;
}

Numbers numbers_in(std::string_view line) {
  constexpr std::size_t most_digits = 32;
  Numbers numbers;
  for (line = trimmed(line); !line.empty(); ++numbers.count) {
    std::size_t length = 0;
    while (length < line.size() && length <= most_digits && is_digit(line[length])) ++length;
    if (length == 0 || length > most_digits || numbers.count == numbers.values.size()) return {};
    numbers.values[numbers.count] = whole_number(line.substr(0, length)).value_or(UINT64_MAX);
    line = trimmed(line.substr(length));
  }
  return numbers;
}

CellSyntax::CellSyntax(std::string_view mine_chars, std::string_view safe_chars)
    : mine_chars_(mine_chars), safe_chars_(safe_chars) {
  const auto assign = [&](std::string_view chars, Symbols meaning) {
    for (const char c : chars) {
      if (is_ascii(c) && !is_line_end(c)) symbols_[static_cast<unsigned char>(c)] = meaning;
    }
  };
  symbols_.fill(symbol::unknown);
  assign(" \t", symbol::gap);
  if (safe_chars.empty()) {
    assign(".", symbol::dot);
    assign("oO", symbol::ring);
    assign("0", symbol::zero);
    assign("12345678", symbol::count);
  }
  if (mine_chars.empty()) {
    assign("*", symbol::star);
    assign("#", symbol::hash);
    assign("xX", symbol::cross);
    assign("1", safe_chars.empty() ? symbol::unsettled_one : symbol::one_as_mine);
  }
  assign(safe_chars, symbol::named_safe);
  assign(mine_chars, symbol::named_mine);
}

CellSyntax::Token CellSyntax::long_cell_at(std::string_view text) const {
  if (text.starts_with("-1") && mine_chars_.empty()) return {symbol::minus_one, 2};
  if (is_ascii(text.front())) return {symbol::unknown, 1};

  std::size_t length = 1;
  while (length < std::min<std::size_t>(text.size(), 4) && continues_character(text[length])) {
    ++length;
  }
  const std::string_view character = text.substr(0, length);
  if (mine_chars_.find(character) != std::string::npos) return {symbol::named_mine, length};
  if (safe_chars_.find(character) != std::string::npos) return {symbol::named_safe, length};
  return {symbol::unknown, length};
}

Symbols CellSyntax::symbol_of_field(std::string_view field) const {
  if (field.empty()) return symbol::empty;
  if (field.size() == 1 && is_ascii(field.front())) return symbol_of(field.front());
  if (const Token cell = long_cell_at(field); cell.length == field.size()) return cell.symbol;
  if (equal_ignoring_case(field, "true")) return symbol_of('1');
  if (equal_ignoring_case(field, "false")) return symbol_of('0');
  const std::optional<int> value = cell_value(field);
  if (!value) return symbol::unknown;
  return *value < 0 ? long_cell_at("-1").symbol : symbol_of(static_cast<char>('0' + *value));
}

CellSyntax::Tally CellSyntax::tally(std::string_view line, std::uint64_t most_cells) const {
  Tally tally;
  for_each_cell(line, [&](Symbols symbol, std::string_view) {
    tally.symbols |= symbol;
    return ++tally.cells < most_cells;
  });
  return tally;
}

bool CellSyntax::is_blank(std::string_view line) const {
  return std::ranges::all_of(line, [&](char c) {
    return symbol_of(c) == symbol::gap && !(c == '\t' && separator == '\t');
  });
}

std::optional<Line> CellSyntax::first_filled(TextLines& lines, std::optional<Line> line) const {
  for (std::uint64_t blanks = 0; line && is_blank(lines.text(*line)); line = lines.after(*line)) {
    if (++blanks > max_blank_lines) {
      lines.fail(line->place(), "found more blank lines in a row than the limit of 1000000");
    }
  }
  return line;
}

bool CellSyntax::is_mostly_foreign(std::string_view line, Symbols symbols) const {
  std::int64_t lead = 0;  // Of the board's symbols over all others.
  for_each_cell(line, [&](Symbols symbol, std::string_view text) {
    if (!trimmed(text).empty()) lead += (symbol & symbols) != 0 ? 1 : -1;
    return true;
  });
  if (separator == 0 || lead >= 0) return lead < 0;

  // A row that has lost its separators is still a damaged row.
  lead = 0;
  for (const char c : line) {
    if (!is_gap(c) && c != separator && c != '"') lead += (symbol_of(c) & symbols) != 0 ? 1 : -1;
  }
  return lead < 0;
}

std::optional<std::string_view> Fields::next() {
  if (ended_) return std::nullopt;
  std::size_t end = 0;
  for (bool quoted = false; end < rest_.size(); ++end) {
    const char c = rest_[end];
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == separator_ || (separator_ == ' ' && c == '\t'))) break;
  }
  std::string_view field = trimmed(rest_.substr(0, end));
  ended_ = end == rest_.size();
  rest_.remove_prefix(ended_ ? end : end + 1);
  if (separator_ == ' ') rest_ = trimmed(rest_);

  if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
    field = trimmed(field.substr(1, field.size() - 2));
  }
  return field;
}

}  // namespace minegrid
