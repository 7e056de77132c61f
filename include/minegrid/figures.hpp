// What minegrid finds out about one board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace minegrid {

/// The optional groups of figures. One that is not asked for costs nothing.
struct Extras {
  bool numbers = false;
  bool sizes = false;
  bool islands = false;
  bool zini = false;

  bool operator==(const Extras&) const = default;
};

/// ZiNi needs the whole board in memory, and is left out for boards of more cells than this.
inline constexpr std::uint64_t zini_cell_limit = std::uint64_t{1} << 20;

/// A zero is a safe cell with no mine among its eight neighbours. Figures of a group that was not
/// asked for keep their defaults.
struct Figures {
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  std::uint64_t mines = 0;
  std::uint64_t zero_cells = 0;
  std::uint64_t openings = 0;      ///< 8-connected groups of zeros.
  std::uint64_t lone_numbers = 0;  ///< Safe cells that neither are a zero nor touch one.
  std::uint64_t min_clicks = 0;    ///< Openings plus lone numbers; players call it 3BV.

  /// Extras::numbers: the safe cells that show 1, 2 and so on to 8.
  std::array<std::uint64_t, 8> numbers{};

  /// Extras::sizes: the zeros of the largest opening, and whether any opening's zeros touch two
  /// opposite edges.
  std::uint64_t largest_opening = 0;
  bool spans_top_bottom = false;
  bool spans_left_right = false;

  /// Extras::islands: 8-connected groups of lone numbers.
  std::uint64_t islands = 0;

  /// Extras::zini: players' estimates of the clicks needed when flags and chords are allowed.
  std::optional<std::uint64_t> zini;
  std::optional<std::uint64_t> human_zini;

  bool operator==(const Figures&) const = default;
};

}  // namespace minegrid
