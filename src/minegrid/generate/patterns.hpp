// Fixed boards that are worst cases for programs that find openings.
#pragma once

#include <cstdint>

#include "minegrid/generate/recipe.hpp"
#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

/// Delivers rows of a board that is as wide as `out` and `height` rows high. Any pattern but
/// Pattern::random will do.
void fill_pattern(Pattern pattern, std::uint64_t height, std::uint64_t first_row, RowSpan out);

}  // namespace minegrid
