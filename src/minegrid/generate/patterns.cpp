// Mines 4 cells apart leave exactly one zero between them, which is how the walls of the comb and
// the spiral are spaced:
//
//     lattice        diagonal       comb           spiral
//     ....*.......   ...*.....*..   ...*...*...*   ............
//     ..*.......*.   ....*.....*.   ...*...*...*   ............
//     *.......*...   .....*.....*   ...*...*...*   ............
//     ......*.....   *.....*.....   ...*...*...*   *********...
//     ....*.......   .*.....*....   ...*...*...*   ........*...
//     ..*.......*.   ..*.....*...   ...*...*...*   ........*...
//     *.......*...   ...*.....*..   ...*...*...*   ........*...
//     ......*.....   ....*.....*.   ...*...*...*   ...******...
//     ....*.......   .....*.....*   ...*...*...*   ............
//     ..*.......*.   *.....*.....   ............   ............
//     *.......*...   .*.....*....   ............   ............
#include "minegrid/generate/patterns.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace minegrid {
namespace {

constexpr Word all = ~Word{0};
constexpr Word every_fourth = 0x1111111111111111;
constexpr Word every_sixth = 0x1041041041041041;
constexpr Word every_eighth = 0x0101010101010101;

constexpr std::uint64_t minus_or_zero(std::uint64_t a, std::uint64_t b) {
  return a > b ? a - b : 0;
}

/// Adds the mines of a repeating word to the columns from `first` up to, but without, `end`.
void add_mines(Word* row, std::uint64_t first, std::uint64_t end, Word mines) {
  if (first >= end) return;
  Word mask = all << first % word_bits;
  std::size_t i = first / word_bits;
  const std::size_t last = end / word_bits;
  if (i < last) {
    row[i] |= mines & mask;
    mask = all;
    while (++i < last) row[i] |= mines;
  }
  row[last] |= mines & mask & last_word_mask(end);
}

void diagonal_row(std::uint64_t y, Word* row, std::size_t word_count) {
  // A word is two cells short of a multiple of 6, so the row repeats after three words.
  std::array<Word, 3> cycle;
  for (std::size_t i = 0; i < cycle.size(); ++i) cycle[i] = every_sixth << (y + 3 + 2 * i) % 6;
  std::size_t i = 0;
  for (; i + cycle.size() <= word_count; i += cycle.size()) {
    std::copy(cycle.begin(), cycle.end(), row + i);
  }
  std::copy_n(cycle.begin(), word_count - i, row + i);
}

/// The wall winds inwards clockwise, and each leg is 4 cells shorter than the parallel one before
/// it. It ends before a leg would be shorter than 4, since the corridor would then close.
void spiral_row(Shape shape, std::uint64_t y, Word* row) {
  const std::uint64_t width = shape.width;
  const std::uint64_t fit_across = minus_or_zero(width, 3) / 4;
  const std::uint64_t level_legs = std::min(fit_across, minus_or_zero(shape.height, 3) / 4);
  const std::uint64_t upright_legs = std::min(fit_across, minus_or_zero(shape.height, 7) / 4);
  const std::uint64_t below = shape.height - 1 - y;

  // Of both kinds of leg, the even ones are at the top and right, the odd ones opposite.
  if (y % 4 == 3 && y / 4 * 2 < level_legs) add_mines(row, minus_or_zero(y, 4), width - y, all);
  if (below % 4 == 3 && below / 4 * 2 + 1 < level_legs) add_mines(row, below, width - below, all);

  const std::uint64_t turns_above = (y + 1) / 4;
  const std::uint64_t turns_below = (below + 1) / 4;
  const std::uint64_t left =
      std::min({upright_legs / 2, minus_or_zero(turns_above, 1), turns_below});
  const std::uint64_t right = std::min({(upright_legs + 1) / 2, turns_above, turns_below});
  add_mines(row, 0, 4 * left, every_fourth << 3);
  add_mines(row, width - 4 * right, width, every_fourth << width % 4);
}

void pattern_row(Pattern pattern, Shape shape, std::uint64_t y, Word* row) {
  const std::size_t word_count = row_words(shape.width);
  const auto repeat = [&](Word mines) { std::fill_n(row, word_count, mines); };
  switch (pattern) {
    case Pattern::random:
    case Pattern::empty:
      return repeat(0);
    case Pattern::full:
      return repeat(all);
    case Pattern::lattice:
      return repeat(every_eighth << (4 + 6 * (y % 4)) % 8);
    case Pattern::comb:
      return repeat(y + 2 < shape.height ? every_fourth << 3 : 0);
    case Pattern::diagonal:
      return diagonal_row(y, row, word_count);
    case Pattern::spiral:
      repeat(0);
      return spiral_row(shape, y, row);
  }
}

}  // namespace

void fill_pattern(Pattern pattern, std::uint64_t height, std::uint64_t first_row, RowSpan out) {
  assert(pattern != Pattern::random);
  for (std::size_t y = 0; y < out.height(); ++y) {
    pattern_row(pattern, {out.width(), height}, first_row + y, out.row(y));
  }
  out.clear_padding();
}

}  // namespace minegrid
