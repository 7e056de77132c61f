// Seeded clicks on closed safe cells, for training sets. docs/generator.md defines the method.
#pragma once

#include <cstdint>
#include <vector>

#include "minegrid/play/board_map.hpp"

namespace minegrid {

struct RandomClicks {
  std::uint64_t least = 0;  ///< Each board gets a number of clicks from `least` to `most`.
  std::uint64_t most = 0;
  std::uint64_t seed = 0;
};

/// Adds to `clicks`, which are played first. Each new one is on a safe cell that
/// is still closed, all equally likely. There are fewer than asked for if the board is cleared.
/// Throws OffTheBoard.
void add_random_clicks(const RandomClicks& random, std::uint64_t board_number, ConstRowSpan mines,
                       std::vector<Cell>& clicks, Topology topology = Topology::plane);

}  // namespace minegrid
