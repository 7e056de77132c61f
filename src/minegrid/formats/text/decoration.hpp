// What a text has around its rows that is no part of the board, and how it is taken off:
//
//     ```                field = [            +---+---+        2 2 *. ..
//     *.                   [1, 0],            | * | . |
//     ..                   [0, 0],            | . | . |
//     ```                ]                    +---+---+
//
// A text is first cut into pieces that hold one row each, and then each piece is cleaned. What is
// left is a line like any other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minegrid {

/// Where a row ends.
enum class Cut {
  lines,
  brackets,  ///< A row lies between the innermost brackets, even over several lines.
  quotes,    ///< A row is a string in quotes.
  matrix,    ///< One pair of brackets holds all rows, and a semicolon or line end parts them.
  words,     ///< Spaces part the rows.
};

struct Piece {
  std::size_t start = 0;
  std::size_t length = 0;  ///< Zero for a piece that parts boards, as a blank line does.
  std::size_t end = 0;     ///< Where to look for the next piece.
  int depth = 0;           ///< How many brackets are open there.
  bool is_enclosed = false;
};

struct Decoration {
  Cut cut = Cut::lines;
  /// With Cut::words, a word of digits is a row if it is this long, and else part of a header.
  std::size_t row_length = 0;

  /// It has passed through a web page, a chat or a word processor.
  bool is_pasted = false;
  /// Each cell has brackets of its own, as in `[*][ ]`. They are read as bars.
  bool has_cell_brackets = false;
  /// It is a table with bars, so lines such as `|---|---|` or `+--+` are rules and not rows.
  bool has_bars = false;
  bool has_left_frame = false;
  bool has_right_frame = false;
  bool has_dashes_as_cells = false;
  /// The line that holds the empty heading which a Markdown table cannot do without, or 0.
  std::uint64_t empty_heading_line = 0;
  /// The characters that the user has named as symbols. They are left as they are.
  std::string named;

  /// Whether a line of nothing but cells is a row just as it stands.
  bool keeps_lines() const { return cut == Cut::lines && !has_bars; }
  bool is_none() const { return keeps_lines() && !is_pasted; }

  /// The first piece of `text`, or nothing if only punctuation is left. `depth` brackets are open
  /// before it. It is not for Cut::lines.
  std::optional<Piece> first_piece(std::string_view text, int depth) const;

  std::string cleaned(std::string_view piece) const;

  /// Whether a line, as the file has it, is a table's rule.
  bool is_rule(std::string_view line) const;
};

/// first_piece() never looks further than this beyond the end of the piece that it finds.
inline constexpr std::size_t piece_sight_bytes = 256;

/// Whether a byte may be the first of something that pasting has put in.
constexpr bool may_start_pasted(char c) {
  return static_cast<unsigned char>(c) >= 0xc0 || c == '&' || c == '\\' || c == '`' || c == '<';
}
constexpr bool is_opening(char c) { return c == '[' || c == '(' || c == '{'; }
constexpr bool is_closing(char c) { return c == ']' || c == ')' || c == '}'; }

}  // namespace minegrid
