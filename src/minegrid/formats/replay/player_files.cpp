#include "minegrid/formats/replay/player_files.hpp"

#include <fmt/format.h>

#include <utility>

#include "minegrid/formats/fetch/file_rows.hpp"

namespace minegrid {
namespace {

class PlayerFileReader final : public BoardReader {
 public:
  explicit PlayerFileReader(PlayerBoard board) : board_(std::move(board)) {}

  RowSource* next() override { return std::exchange(is_delivered_, true) ? nullptr : &rows_; }
  std::optional<std::uint64_t> stated_clicks() const override {
    // Some programs state 0 for a game that was lost. Only a board full of mines needs no click.
    return board_.stated_clicks != 0 ? board_.stated_clicks : std::nullopt;
  }

 private:
  PlayerBoard board_;
  MemorySource rows_{board_.mines.span()};
  bool is_delivered_ = false;
};

}  // namespace

std::string_view FileHead::bytes(std::size_t offset, std::size_t count) {
  const std::size_t size = stream_.peek(offset + count).size();
  if (size < offset + count) {
    fail(size,
         fmt::format("found the end of the file, expected at least {} bytes", offset + count));
  }
  return stream_.buffered().substr(offset, count);
}

std::optional<std::size_t> FileHead::find(std::string_view text, std::size_t offset,
                                          std::size_t range) {
  // It is nearly always close by, and then the rest of the range need not be read.
  for (const std::size_t count : {std::min<std::size_t>(range, 256), range}) {
    const std::size_t index = at_most(offset, count).find(text);
    if (index != std::string_view::npos) return offset + index;
  }
  return std::nullopt;
}

BitRows FileHead::empty_board(std::size_t offset, Shape shape) const {
  check_shape(stream_, Place::byte(offset), shape);
  return {shape.width, shape.height};
}

void FileHead::lay_mines(std::size_t offset, std::size_t count, Pairs order, std::size_t base,
                         RowSpan board) {
  const std::string_view pairs = bytes(offset, 2 * count);
  const std::size_t column_byte = order == Pairs::column_first ? 0 : 1;
  for (std::size_t i = 0; i < pairs.size(); i += 2) {
    const std::size_t x = static_cast<unsigned char>(pairs[i + column_byte]) - base;
    const std::size_t y = static_cast<unsigned char>(pairs[i + 1 - column_byte]) - base;
    if (x >= board.width() || y >= board.height()) {
      fail(offset + i, fmt::format("found a mine at row {}, column {}, off the {}x{} board", y + 1,
                                   x + 1, board.width(), board.height()));
    }
    if (board.test(y, x)) {
      fail(offset + i, fmt::format("found a repeated mine at row {}, column {}", y + 1, x + 1));
    }
    board.set(y, x);
  }
}

BitRows FileHead::mine_block(std::size_t offset, std::size_t base) {
  BitRows board = empty_board(offset, {u8(offset), u8(offset + 1)});
  lay_mines(offset + 4, u16(offset + 2), Pairs::column_first, base, board.span());
  return board;
}

std::unique_ptr<BoardReader> reader_of(PlayerBoard board) {
  return std::make_unique<PlayerFileReader>(std::move(board));
}

}  // namespace minegrid
