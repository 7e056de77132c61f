// Boards with an exact number of mines, every placement equally likely.
//
// Cells are first marked independently, at about the right density. The marks are counted, and then
// added or removed at randomly picked cells until the count is right. No step tells one free cell
// from another, so no placement can be likelier than another, whatever the first density was. We
// can therefore choose the density that is quickest.
#pragma once

#include <array>
#include <cstdint>

#include "minegrid/generate/cell_string.hpp"
#include "minegrid/generate/random.hpp"
#include "minegrid/generate/reserved.hpp"

namespace minegrid {

/// The rarer of mines and safe cells are marked, so that picks seldom miss on a crowded board.
struct Quota {
  /// The recipe has a mine count and has passed check().
  Quota(const Recipe& recipe, const ReservedCells& reserved_cells);

  ReservedCells reserved;
  std::uint64_t cells;
  std::uint64_t free_cells;
  std::uint64_t marks;
  bool marks_are_safe;

  /// Dealing starts from the density `rough_density / 2^rough_digits`. It is rounded down to a few
  /// binary digits, because a further digit would cost more than the picks that it saves.
  int rough_digits;
  std::uint64_t rough_density = 0;
};

/// Boards up to this size are dealt, and larger ones take the census method (census.hpp).
inline constexpr std::uint64_t max_dealt_cells = std::uint64_t{1} << 22;

/// Writes one board's mines as a cell string, from the board's pick stream.
void deal(Xoshiro random, const Quota& quota, Word* string);

/// Deals as many boards as `out` is shaped for, from the first state of each one's pick stream.
using PickStreams = std::array<FourWords, CellStrings::max_boards>;
void deal(const PickStreams& states, const Quota& quota, CellStrings& out);

}  // namespace minegrid
