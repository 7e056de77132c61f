#include "minegrid/grid/row_source.hpp"

#include <algorithm>

namespace minegrid {

std::size_t RandomAccessSource::read(RowSpan out) {
  const std::size_t count = std::min<std::uint64_t>(out.height(), shape_.height - next_row_);
  if (count > 0) fill(next_row_, out.rows(0, count));
  next_row_ += count;
  return count;
}

bool RandomAccessSource::fetch(std::uint64_t first, RowSpan out) const {
  fill(first, out);
  return true;
}

void read_in_blocks(RowSource& source, const std::function<void(ConstRowSpan)>& use) {
  const std::uint64_t block_rows = small_board_cells / padded_cells({source.width(), 1}) + 1;
  BitRows block(source.width(), std::min(block_rows, source.height().value_or(block_rows)));
  while (const std::size_t count = source.read(block.span())) use(block.rows(0, count));
}

std::optional<BitRows> read_whole(RowSource& source, std::uint64_t cell_limit) {
  const std::uint64_t width = source.width();
  const std::uint64_t row_limit = cell_limit / width;
  if (source.height().value_or(1) > row_limit) return std::nullopt;

  // Memory grows with the rows that really arrive, whatever a header claims. The one row asked
  // for beyond the end shows that it is the end.
  const std::uint64_t most_rows = source.height().value_or(row_limit) + 1;
  const std::size_t first_step = small_board_cells / padded_cells({width, 1}) + 1;
  BitRows board;
  std::size_t height = 0;
  do {
    const std::size_t step = std::min(std::max(height, first_step), most_rows - height);
    board.reshape(width, height + step);
    height += source.read(board.rows(height, step));
    if (height > row_limit) return std::nullopt;
  } while (height == board.height());
  board.reshape(width, height);
  return board;
}

}  // namespace minegrid
