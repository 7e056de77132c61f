// A random grid of any size, of which any rows can be made alone.
#pragma once

#include <cstdint>
#include <vector>

#include "minegrid/generate/decimal.hpp"
#include "minegrid/generate/draw.hpp"
#include "minegrid/generate/reserved.hpp"

namespace minegrid {

/// A draw and the changes to it, which apply in the order of the members.
struct RandomCells {
  Draw draw;
  std::vector<std::uint64_t> flipped;  ///< Cell numbers, ascending.
  bool inverted = false;
  ReservedCells cleared;

  /// Each cell but the reserved ones is set with probability `density`.
  static RandomCells by_density(const RandomKey& key, Decimal density,
                                const ReservedCells& reserved);

  /// Draw::make() with the changes.
  void make(std::uint64_t first, std::uint64_t cells, Piece& out) const;

  /// Draw::make() for several boards, with the changes. No cell may be flipped.
  void make(CellStrings& out) const;

  /// Delivers rows of a board as wide as `out`. It does not allocate.
  void fill(std::uint64_t first_row, RowSpan out) const;
};

}  // namespace minegrid
