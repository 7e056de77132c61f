// What a contestant's program is asked.
#pragma once

#include <optional>
#include <vector>

#include "minegrid/grid/bit_rows.hpp"

namespace minegrid::cli {

struct Case {
  BitRows mines;
  std::optional<BitRows> opened;  ///< For a game.
};

/// Those of one input.
using Cases = std::vector<Case>;

}  // namespace minegrid::cli
