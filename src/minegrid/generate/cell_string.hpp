// Random boards are made as one string of bits, without regard to rows: the cell with the number
// i = row x width + column is bit i % 64 of word i / 64. No random bit is then spent on padding,
// and a cell can be picked without a division.
#pragma once

#include <cstddef>
#include <cstdint>

#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

constexpr std::size_t string_words(std::uint64_t cells) {
  return (cells + word_bits - 1) / word_bits;
}

constexpr Word bit_of(std::uint64_t cell) { return Word{1} << cell % word_bits; }

/// The set bits among the first `cells` of a string.
std::uint64_t count_cells(const Word* string, std::uint64_t cells);

/// Cuts a string into rows, from its cell `first` on. The word that follows the last cell must be
/// readable. The string may lie at the start of `out` itself if `first` is 0.
void unpack_cells(const Word* string, std::uint64_t first, RowSpan out);

}  // namespace minegrid
