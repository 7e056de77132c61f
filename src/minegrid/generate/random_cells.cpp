#include "minegrid/generate/random_cells.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

#include "minegrid/generate/cell_string.hpp"

namespace minegrid {

RandomCells RandomCells::by_density(const RandomKey& key, Decimal density,
                                    const ReservedCells& reserved) {
  const bool certain = density.units() == Decimal::units_in_one;
  const std::uint64_t chance = certain ? 0 : chance_of(density.units(), Decimal::units_in_one);
  return {.draw = {key, chance}, .inverted = certain, .cleared = reserved};
}

void RandomCells::make(std::uint64_t first, std::uint64_t cells, Piece& out) const {
  draw.make(first, cells, out);
  for (auto cell = std::lower_bound(flipped.begin(), flipped.end(), first);
       cell != flipped.end() && *cell < first + cells; ++cell) {
    out[(*cell - first) / word_bits] ^= bit_of(*cell);
  }
  if (inverted) {
    for (std::size_t i = 0; i < string_words(cells); ++i) out[i] = ~out[i];
  }
  for (const auto& [word, mask] : cleared) {
    const std::uint64_t cell = word * word_bits;
    if (cell >= first && cell < first + cells) out[(cell - first) / word_bits] &= ~mask;
  }
}

void RandomCells::make(CellStrings& out) const {
  assert(flipped.empty());
  draw.make(out);
  Word* const end = out.word(string_words(out.shape().cells()));
  if (inverted) std::transform(out.word(0), end, out.word(0), std::bit_not());
  for (const auto& [word, mask] : cleared) {
    for (std::size_t board = 0; board < out.boards(); ++board) out.word(word)[board] &= ~mask;
  }
}

void RandomCells::fill(std::uint64_t first_row, RowSpan out) const {
  // A part is several whole rows or a stretch of one. It fits a piece wherever in a run it starts.
  constexpr std::uint64_t part_cells = piece_cells - run_cells;
  const std::uint64_t width = out.width();
  const std::size_t part_rows = std::max<std::uint64_t>(part_cells / width, 1);
  Piece piece;
  for (std::size_t y = 0; y < out.height(); y += part_rows) {
    for (std::uint64_t x = 0; x < width; x += part_cells) {
      const RowSpan part(out.row(y) + x / word_bits, std::min(part_cells, width - x),
                         std::min(part_rows, out.height() - y));
      const std::uint64_t first = (first_row + y) * width + x;
      const std::uint64_t skipped = first % run_cells;
      make(first - skipped, skipped + part.shape().cells(), piece);
      unpack_cells(piece.data(), skipped, part);
    }
  }
}

}  // namespace minegrid
