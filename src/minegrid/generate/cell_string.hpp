// Random boards are made as one string of bits, without regard to rows: the cell with the number
// i = row x width + column is bit i % 64 of word i / 64. No random bit is then spent on padding,
// and a cell can be picked without a division.
#pragma once

#include <array>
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

/// The strings of a few small boards of one shape, interleaved word by word, so that a vector holds
/// the same word of several boards. Bits after a board's last cell are unspecified.
class CellStrings {
 public:
  static constexpr std::size_t max_boards = 2 * BitRows::vector_words;
  static constexpr std::size_t max_words = 256;

  static bool can_hold(Shape shape) { return shape.cells() <= max_words * word_bits; }

  /// The strings' contents become unspecified.
  void reshape(Shape shape, std::size_t boards) {
    shape_ = shape;
    boards_ = boards;
    std::fill_n(word(string_words(shape.cells())), max_boards, Word{0});
  }

  Shape shape() const { return shape_; }
  std::size_t boards() const { return boards_; }

  /// One word of each of max_boards strings. The word that follows the last cell can be read too.
  Word* word(std::size_t index) { return &words_[index * max_boards]; }
  const Word* word(std::size_t index) const { return &words_[index * max_boards]; }

  /// Cuts the strings into rows, one board under another.
  void unpack(RowSpan out) const;

 private:
  alignas(64) std::array<Word, (max_words + 1) * max_boards> words_;
  Shape shape_;
  std::size_t boards_ = 0;
};

}  // namespace minegrid
