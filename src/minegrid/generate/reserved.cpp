#include "minegrid/generate/reserved.hpp"

#include <algorithm>

#include "minegrid/generate/cell_string.hpp"

namespace minegrid {

ReservedCells::ReservedCells(const Recipe& recipe) {
  const auto [width, height] = recipe.shape;
  if (recipe.safe) add(recipe.safe->row * width + recipe.safe->column);
  if (!recipe.opening) return;
  const auto [row, column] = *recipe.opening;
  for (std::uint64_t y = row > 0 ? row - 1 : 0; y < std::min(row + 2, height); ++y) {
    for (std::uint64_t x = column > 0 ? column - 1 : 0; x < std::min(column + 2, width); ++x) {
      add(y * width + x);
    }
  }
}

bool ReservedCells::contains(std::uint64_t cell) const {
  return std::any_of(begin(), end(), [&](const Group& group) {
    return group.word == cell / word_bits && (group.mask & bit_of(cell)) != 0;
  });
}

void ReservedCells::add(std::uint64_t cell) {
  if (contains(cell)) return;
  const std::uint64_t word = cell / word_bits;
  if (group_count_ == 0 || groups_[group_count_ - 1].word != word)
    groups_[group_count_++].word = word;
  groups_[group_count_ - 1].mask |= bit_of(cell);
  ++cell_count_;
}

}  // namespace minegrid
