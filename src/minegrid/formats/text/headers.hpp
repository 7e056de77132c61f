// Decides from the first three lines of a text whether they are size headers or rows.
#pragma once

#include <cstdint>
#include <optional>

#include "minegrid/formats/format.hpp"
#include "minegrid/formats/text/cells.hpp"

namespace minegrid {

enum class Headers {
  none,             ///< Rows only: `grid` and `csv`.
  side,             ///< One N above N rows: `grid` and `game`.
  count_and_sides,  ///< T, then N above each board: `swea` and `games`.
  rows_and_columns  ///< `ROWS COLS` above each board: `fields`.
};

/// `top` is the first line after the titles. A format that the user has named rules out the
/// others, and `is_table` breaks a tie in favour of rows. Any other tie is an InputError.
Headers find_headers(TextLines& lines, const Line& top, const CellSyntax& syntax,
                     const Format* format, bool is_table);

/// How many blank lines may lie between two rows of one board without headers: none, unless the
/// text is double-spaced.
std::uint64_t find_blanks_within_board(TextLines& lines, const Line& top, const CellSyntax& syntax);

}  // namespace minegrid
