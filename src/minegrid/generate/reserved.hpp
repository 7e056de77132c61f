// The cells that a recipe keeps free of mines.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "minegrid/generate/recipe.hpp"

namespace minegrid {

/// The numbers (row x width + column) of the safe cell, the opening cell and its neighbours, each
/// once. The two cells must be on the board.
class ReservedCells {
 public:
  ReservedCells() = default;
  explicit ReservedCells(const Recipe& recipe) {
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

  const std::uint64_t* begin() const { return cells_.data(); }
  const std::uint64_t* end() const { return begin() + size_; }
  std::size_t size() const { return size_; }
  bool contains(std::uint64_t cell) const { return std::find(begin(), end(), cell) != end(); }

 private:
  void add(std::uint64_t cell) {
    if (!contains(cell)) cells_[size_++] = cell;
  }

  std::array<std::uint64_t, 10> cells_{};
  std::size_t size_ = 0;
};

}  // namespace minegrid
