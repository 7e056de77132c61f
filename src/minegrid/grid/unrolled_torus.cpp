#include "minegrid/grid/unrolled_torus.hpp"

#include <algorithm>

namespace minegrid {

UnrolledTorus::UnrolledTorus(RowSource& board)
    : board_(board), first_rows_(board.width(), repeated_rows) {
  check_sides(Topology::torus, board.width(), board.height());
}

std::size_t UnrolledTorus::read(RowSpan out) {
  std::size_t count = has_ended_ ? 0 : read_board(out);
  for (; count < out.height() && rows_repeated_ < repeated_rows; ++count) {
    out.rows(count, 1).copy_from(first_rows_.rows(rows_repeated_++ % rows_passed_, 1));
  }
  return count;
}

std::size_t UnrolledTorus::read_board(RowSpan out) {
  const std::size_t count = board_.read(out);
  if (rows_passed_ < repeated_rows) {
    const std::size_t kept = std::min(count, repeated_rows - rows_passed_);
    first_rows_.rows(rows_passed_, kept).copy_from(out.rows(0, kept));
  }
  rows_passed_ += count;
  has_ended_ = count < out.height();
  if (has_ended_) check_sides(Topology::torus, width(), rows_passed_);
  return count;
}

void UnrolledTorus::skip_to(std::uint64_t row) {
  if (!board_.fetch(0, first_rows_.rows(0, std::min(row, repeated_rows)))) {
    throw UnfitBoard("the board's first rows changed while it was being read");
  }
  board_.skip_to(row);
  rows_passed_ = row;
}

}  // namespace minegrid
