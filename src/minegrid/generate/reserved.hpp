// The cells that a recipe keeps free of mines.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "minegrid/generate/recipe.hpp"
#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

/// The safe cell, the opening cell and its neighbours, as words of a cell string (cell_string.hpp).
class ReservedCells {
 public:
  struct Group {
    std::uint64_t word = 0;
    Word mask = 0;
  };

  ReservedCells() = default;
  /// The recipe's two cells must be on the board.
  explicit ReservedCells(const Recipe& recipe);

  const Group* begin() const { return groups_.data(); }
  const Group* end() const { return begin() + group_count_; }
  std::uint64_t cell_count() const { return cell_count_; }
  bool contains(std::uint64_t cell) const;

 private:
  void add(std::uint64_t cell);

  std::array<Group, 7> groups_;  ///< One for the safe cell, and up to two in each of three rows.
  std::size_t group_count_ = 0;
  std::uint64_t cell_count_ = 0;
};

}  // namespace minegrid
