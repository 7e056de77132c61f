// One way to clear a board in the fewest clicks.
#pragma once

#include <functional>

#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

enum class ClickKind { opening, number };

/// Names every lone number and the first zero of every opening, in row-major order.
void shortest_solution(ConstRowSpan mines, const std::function<void(Cell, ClickKind)>& click);

}  // namespace minegrid
