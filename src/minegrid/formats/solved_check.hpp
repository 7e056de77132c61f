// Checks the digits of a solved board against its mines, row by row and in constant memory.
//
// Figures come from the mines alone, so a file that is not the board that it seems to be would pass
// unnoticed: a player's view with -1 for closed cells, or a table with a column of row numbers.
// Its digits give it away.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "minegrid/stencil/stencil.hpp"

namespace minegrid {

/// A cell is handed over as its digit, from 0 to 8, or as one of these.
inline constexpr std::int8_t mine_cell = -1;
inline constexpr std::int8_t unnumbered_cell = 9;  ///< Safe, and says nothing of its neighbours.

/// How a board's digits contradict its mines.
struct Contradiction {
  enum class Cause {
    wrong_digit,   ///< Only a few cells are wrong.
    players_view,  ///< No digit is too high, as if closed cells had been taken for mines.
    no_mines,      ///< There are digits, but no mines at all.
    edges,         ///< Only cells at the edge are wrong: labels, or a part of a larger board.
    unknown,
  };

  /// The first wrong cell in reading order, counted from 0.
  std::uint64_t row = 0;
  std::uint64_t column = 0;
  int digit = 0;
  int mines = 0;  ///< That really lie beside it.

  std::uint64_t wrong_cells = 0;
  std::uint64_t wrong_zeros = 0;  ///< Those of them that show 0.
  Cause cause = Cause::unknown;

  /// For a warning. It names the cell, counted from 1, and the likely cause.
  std::string message() const;
};

/// One check serves any number of boards, and keeps its memory between them.
class SolvedCheck {
 public:
  /// Starts on a board. If `first_row` is not 0, the rows above it are unknown, so it gives its
  /// mines but its own digits are not checked.
  void begin(std::uint64_t width, std::uint64_t first_row = 0);

  /// Takes the next row, as `width` cells, and returns its mines. They last until the next call.
  ConstRowSpan add_row(std::span<const std::int8_t> cells);

  /// Ends the board. One without a digit above 0 has no contradiction, since there 0 is only a
  /// symbol for a safe cell. If the board goes on unseen, its last row is not checked.
  std::optional<Contradiction> finish(bool is_whole = true);

 private:
  void check_middle_row(bool is_last);
  Contradiction::Cause likely_cause() const;

  BitRows mines_;  // The row that is checked next, between the rows above and below it.
  /// The cells of the last two rows, in the form that the stencil gives counts.
  std::array<CountPlanes, 2> written_;
  CountPlanes counted_;
  std::uint64_t first_row_ = 0;
  std::uint64_t next_row_ = 0;

  struct Findings {
    Contradiction first;
    bool has_count = false;
    bool has_mine = false;
    bool has_digit_too_high = false;
    bool has_wrong_inner_cell = false;
  };
  Findings found_;
};

}  // namespace minegrid
