#include "minegrid/board.hpp"

#include <fmt/format.h>

#include <cstring>

#include "minegrid/api/loose_cells.hpp"
#include "minegrid/api/packed_board.hpp"

namespace minegrid {
namespace {

std::size_t bytes_in_row(Shape shape) { return divide_rounding_up(shape.width, 8); }

std::size_t byte_of(Cell cell, Shape shape) {
  if (cell.row >= shape.height || cell.column >= shape.width) {
    throw Error(fmt::format("the cell ({}, {}) is off the {}x{} board", cell.row, cell.column,
                            shape.width, shape.height));
  }
  return cell.row * bytes_in_row(shape) + cell.column / 8;
}

int bit_of(Cell cell) { return 0x80 >> cell.column % 8; }

/// A byte for each bit, with the highest first. The product's copies lie nine bits apart.
Word spread_bits(unsigned char bits) {
  return bits * Word{0x8040201008040201} >> 7 & 0x0101010101010101;
}

}  // namespace

Board PackedBoard::read(RowSource& source, const Context& context) {
  Board board = begun({source.width(), 0});
  read_in_blocks(source, [&](ConstRowSpan rows) {
    context.throw_if_cancelled();
    pbm_format.encoding->rows(rows, board.bytes_);
    board.shape_.height += rows.height();
    context.add(&Progress::cells, rows.shape().cells());
  });
  return board;
}

Board PackedBoard::begun(Shape shape) {
  Board board;
  board.shape_ = shape;
  board.bytes_.reserve(bytes_in_row(shape) * shape.height);
  return board;
}

std::string PackedBoard::header(Shape shape) {
  std::string bytes;
  pbm_format.encoding->board_header(shape, bytes);
  return bytes;
}

Board::Board(Shape shape)
    : shape_(checked(shape)), bytes_(bytes_in_row(shape) * shape.height, '\0') {}

Board Board::from_rows(const std::vector<std::string>& rows) {
  return PackedBoard::read(*source_of(rows));
}

Board Board::from_cells(Shape shape, std::span<const std::uint8_t> cells) {
  return PackedBoard::read(*source_of(shape, cells));
}

bool Board::is_mine(Cell cell) const { return (bytes_[byte_of(cell, shape_)] & bit_of(cell)) != 0; }

void Board::set_mine(Cell cell, bool is_mine) {
  char& byte = bytes_[byte_of(cell, shape_)];
  byte = static_cast<char>(is_mine ? byte | bit_of(cell) : byte & ~bit_of(cell));
}

std::vector<std::string> Board::rows() const {
  std::vector<std::string> text(height(), std::string(width(), '.'));
  for (std::uint64_t y = 0; y < height(); ++y) {
    for (std::uint64_t x = 0; x < width(); ++x) {
      if (is_mine({y, x})) text[y][x] = '*';
    }
  }
  return text;
}

void Board::copy_cells(std::span<std::uint8_t> out) const {
  check_cell_count(shape_, out.size());
  const char* bits = bytes_.data();
  const std::size_t columns = width();
  for (; !out.empty(); out = out.subspan(columns)) {
    std::size_t x = 0;
    for (; x + 8 <= columns; x += 8) {
      const Word cells = spread_bits(*bits++);
      std::memcpy(&out[x], &cells, sizeof cells);
    }
    for (Word cells = x < columns ? spread_bits(*bits++) : 0; x < columns; cells >>= 8) {
      out[x++] = cells & 1;
    }
  }
}

}  // namespace minegrid
