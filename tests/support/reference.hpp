// The naive, cell-by-cell answers that the engine is compared with.
#pragma once

#include <ostream>
#include <vector>

#include "minegrid/figures.hpp"
#include "support/picture.hpp"

namespace minegrid {
void PrintTo(const Figures& figures, std::ostream* out);
}

namespace minegrid::test {

/// The board with each safe cell replaced by its count.
Picture reference_counts(const Picture& board);

/// Every figure but ZiNi, by flood fill. Groups that `extras` leaves out keep their defaults.
Figures reference_figures(const Picture& board, const Extras& extras = {});

}  // namespace minegrid::test
