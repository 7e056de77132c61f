// One board in memory. Rows and columns count from 0.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace minegrid {

struct Shape {
  std::uint64_t width = 0;
  std::uint64_t height = 0;

  std::uint64_t cells() const { return width * height; }
  auto operator<=>(const Shape&) const = default;
};

struct Cell {
  std::uint64_t row = 0;
  std::uint64_t column = 0;

  auto operator<=>(const Cell&) const = default;
};

/// A board's mines, at one bit a cell. It is a value, as a string is: copies share nothing, and any
/// number of threads may read one at once. Its functions throw Error at a bad argument.
class Board {
 public:
  /// With no mines.
  explicit Board(Shape shape);
  /// From rows of equal length, where `*` is a mine and `.` is safe: {"*..", "..."}.
  static Board from_rows(const std::vector<std::string>& rows);
  /// From a byte for each cell, row after row. Any byte but zero is a mine.
  static Board from_cells(Shape shape, std::span<const std::uint8_t> cells);

  Shape shape() const { return shape_; }
  std::uint64_t width() const { return shape_.width; }
  std::uint64_t height() const { return shape_.height; }

  bool is_mine(Cell cell) const;
  void set_mine(Cell cell, bool is_mine = true);

  /// As from_rows() takes them.
  std::vector<std::string> rows() const;
  /// Writes 1 for each mine and 0 for each safe cell, row after row. `out` has one byte a cell.
  void copy_cells(std::span<std::uint8_t> out) const;

  bool operator==(const Board&) const = default;

 private:
  friend struct PackedBoard;
  Board() = default;

  Shape shape_;
  std::string bytes_;
};

}  // namespace minegrid
