// An endless string of cells, each set with the same probability and independently of the others.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "minegrid/generate/cell_string.hpp"
#include "minegrid/generate/random.hpp"
#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

/// A run is the part of the string that one random stream makes. Longer runs would spread the cost
/// of seeding further, but waste more on a few narrow rows.
inline constexpr std::size_t run_words = 16;
inline constexpr std::uint64_t run_cells = run_words * word_bits;

/// A buffer for as many runs as stay in the first-level cache, and the word after them.
inline constexpr std::uint64_t piece_cells = 128 * run_cells;
using Piece = std::array<Word, piece_cells / word_bits + 1>;

/// A probability below 1, in units of 2^-64 and rounded down.
constexpr std::uint64_t chance_of(std::uint64_t numerator, std::uint64_t denominator) {
  return low_word((DoubleWord{numerator} << 64) / denominator);
}

struct Draw {
  RandomKey key;
  std::uint64_t chance = 0;

  /// Makes the `cells` cells from `first` on, which is the start of a run. The rest of the piece
  /// is left unspecified.
  void make(std::uint64_t first, std::uint64_t cells, Piece& out) const;

  /// Makes the key's board and those after it, as many as `out` is shaped for.
  void make(CellStrings& out) const;

  bool has(std::uint64_t cell) const;
};

}  // namespace minegrid
