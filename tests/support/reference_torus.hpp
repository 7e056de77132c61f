// The naive, cell-by-cell answers for a board whose opposite edges are neighbours.
#pragma once

#include <vector>

#include "support/reference.hpp"

namespace minegrid::test {

Picture torus_counts(const Picture& board);

/// The board with `0` for each zero, `n` for each lone number, `*` for each mine, and spaces.
Picture torus_kinds(const Picture& board);

struct TorusRegion {
  std::vector<Cell> cells;  ///< The first is the first in reading order.
  bool wraps_top_bottom = false;
  bool wraps_left_right = false;
};

/// The 8-connected groups of one symbol, in the order of their first cells.
std::vector<TorusRegion> torus_regions(const Picture& picture, char symbol);

/// Every figure but ZiNi. The two spans stand for the wraps.
Figures torus_figures(const Picture& board);

/// What torus_counts() shows after one click on a safe cell, with `.` for each closed cell.
Picture torus_view(const Picture& board, Cell click);

}  // namespace minegrid::test
