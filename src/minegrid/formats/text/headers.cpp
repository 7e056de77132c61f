#include "minegrid/formats/text/headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "minegrid/formats/text/text_format.hpp"

namespace minegrid {
namespace {

/// One line, seen both ways.
struct Reading {
  Numbers numbers;
  CellSyntax::Tally row;
  bool is_spaced = false;
  bool starts_with_zero = false;

  bool is_header(std::size_t count) const {
    return numbers.count == count && numbers.values[0] > 0 && numbers.values[count - 1] > 0;
  }
};

using Readings = std::span<const Reading>;

Reading read_both_ways(std::string_view text, const CellSyntax& syntax) {
  return {numbers_in(text), syntax.tally(text), std::ranges::any_of(trimmed(text), is_gap),
          trimmed(text).starts_with('0')};
}

/// The symbols of lines whose first has a digit above 0. That is a count only beside a mine.
Symbols settled_symbols(Readings lines) {
  Symbols symbols = 0;
  bool solved = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    symbols |= lines[i].row.symbols;
    solved |= i < 2 && (symbols & symbol::solved_mines) != 0;
  }
  if (solved || (symbols & (symbol::unsettled_one | symbol::count)) == 0) return symbols;
  return (symbols & ~symbol::unsettled_one) | symbol::one_as_mine;
}

bool fit_as_rows(Readings lines) {
  return clash_among(settled_symbols(lines)) == Clash::none &&
         std::ranges::all_of(lines, [&](const Reading& line) {
           return line.row.cells == lines[0].row.cells && line.is_spaced == lines[0].is_spaced;
         });
}

bool are_zeros_and_ones(Readings lines) {
  return (settled_symbols(lines) & ~(symbol::zero | symbol::one_as_mine)) == 0;
}

/// The headers that match the width of the row after them.
std::optional<Headers> fitting_headers(Readings lines, bool only_side) {
  if (lines.size() < 2) return std::nullopt;
  if (lines[0].is_header(2)) {
    const bool fits = !only_side && lines[0].numbers.values[1] == lines[1].row.cells;
    return fits ? std::optional(Headers::rows_and_columns) : std::nullopt;
  }
  if (!only_side && lines.size() == 3 && lines[1].is_header(1) &&
      lines[1].numbers.values[0] == lines[2].row.cells) {
    return Headers::count_and_sides;
  }
  const std::uint64_t side = lines[0].numbers.values[0];
  const bool has_row_too_many = side == 1 && lines.size() == 3 && fit_as_rows(lines);
  if (side == lines[1].row.cells && !has_row_too_many) return Headers::side;
  return std::nullopt;
}

/// Where nothing fits, the reading under which the coming error makes most sense.
Headers nearest_headers(Readings lines, bool only_side) {
  const Readings first_two = lines.first(std::min<std::size_t>(lines.size(), 2));
  if (lines[0].starts_with_zero || fit_as_rows(first_two) || are_zeros_and_ones(first_two)) {
    return Headers::none;
  }
  if (lines[0].is_header(2)) return only_side ? Headers::none : Headers::rows_and_columns;
  const bool counted = !only_side && lines.size() > 1 && lines[1].numbers.count == 1;
  return counted ? Headers::count_and_sides : Headers::side;
}

}  // namespace

Headers find_headers(TextLines& lines, const Line& top, const CellSyntax& syntax,
                     const Format* format, bool is_table) {
  if (format == &swea_format || format == &games_format) return Headers::count_and_sides;
  if (format == &fields_format) return Headers::rows_and_columns;
  if (format == &game_format) return Headers::side;
  if (format == &csv_format || format == &tsv_format || numbers_in(lines.text(top)).count == 0)
    return Headers::none;

  std::array<Reading, 3> storage{read_both_ways(lines.text(top), syntax)};
  if (!storage[0].is_header(1) && !storage[0].is_header(2)) return Headers::none;
  std::size_t count = 1;
  for (std::optional<Line> line = top; line && count < storage.size();) {
    line = syntax.first_filled(lines, lines.after(*line));
    if (line) storage[count++] = read_both_ways(lines.text(*line), syntax);
  }
  const Readings readings(storage.data(), count);

  const bool is_grid = format == &grid_format;
  const std::optional<Headers> headers = fitting_headers(readings, is_grid);
  if (!headers) return nearest_headers(readings, is_grid);
  if (!fit_as_rows(readings)) return *headers;
  if (is_grid) return are_zeros_and_ones(readings) ? Headers::none : *headers;
  if (is_table) return Headers::none;
  lines.fail(top.place(), fmt::format("{} could be a size header or a row; name the format with "
                                      "--from (csv takes every line as a row)",
                                      excerpt(lines.text(top))));
}

std::uint64_t find_blanks_within_board(TextLines& lines, const Line& top,
                                       const CellSyntax& syntax) {
  const std::optional<Line> second = syntax.first_filled(lines, lines.after(top));
  if (!second || second->number == top.number + 1) return 0;
  const std::optional<Line> below = lines.after(*second);
  if (!below || !syntax.is_blank(lines.text(*below))) return 0;

  std::uint64_t blanks = second->number - top.number - 1;
  if (const auto third = syntax.first_filled(lines, below)) {
    blanks = std::min(blanks, third->number - second->number - 1);
  }
  // A blank line between two boards has been spaced out as well, to one more than this.
  return 2 * blanks;
}

}  // namespace minegrid
