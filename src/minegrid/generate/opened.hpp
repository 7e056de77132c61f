// The cells that a player has opened, for the formats that hold a game in progress.
#pragma once

#include <cstdint>
#include <memory>

#include "minegrid/generate/decimal.hpp"
#include "minegrid/grid/row_source.hpp"

namespace minegrid {

enum class GameOutcome {
  any,   ///< Cells are opened whatever they hold.
  safe,  ///< No mine is opened.
  lost,  ///< At least one mine is opened.
};

/// A grid of the board's shape in which each cell is set with probability `share`, independently
/// of the mines as far as the outcome allows. `mines` must outlive it. Throws Error if a game on a
/// board without mines is to be lost.
std::unique_ptr<RandomAccessSource> opened_cells(const RandomAccessSource& mines,
                                                 std::uint64_t seed, std::uint64_t board,
                                                 Decimal share, GameOutcome outcome);

}  // namespace minegrid
