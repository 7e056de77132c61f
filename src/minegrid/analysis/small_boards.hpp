// Boards that are small enough to be held whole, many at a time and on the calling thread. Each
// function adds a row for each board to `rows`, which has the columns of `measures`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "minegrid/generate/generator.hpp"
#include "minegrid/measures/measure_set.hpp"

namespace minegrid {

/// Consecutive boards of one shape.
struct SmallBoards {
  Shape shape;
  const Word* words = nullptr;  ///< Each board's bit rows in turn.
  std::uint64_t first_number = 1;
  std::size_t count = 1;
};

void analyze_small_boards(const SmallBoards& boards, const MeasureSet& measures, Rows& rows);

/// The same for `count` boards of a generator, from the one with the number `first`.
void analyze_small_boards(const Generator& generator, std::uint64_t first, std::size_t count,
                          const MeasureSet& measures, Rows& rows);

}  // namespace minegrid
