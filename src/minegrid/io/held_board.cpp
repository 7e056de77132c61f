#include "minegrid/io/held_board.hpp"

#include "minegrid/io/spool.hpp"

namespace minegrid {

void HeldBoard::take(RowSource& source) {
  const std::uint64_t width = source.width();
  const std::uint64_t small_height = small_board_cells / padded_cells({width, 1});
  // Unless the height is known, one row more than a small board has shows that this is none.
  const std::size_t wanted = std::min(source.height().value_or(UINT64_MAX), small_height + 1);
  rows_.reshape(width, wanted);
  rows_.reshape(width, source.read(rows_.span()));
  if (rows_.height() <= small_height) {
    source_ = std::make_unique<MemorySource>(rows_.span());
    return;
  }
  auto spool = std::make_unique<Spool>(width);
  spool->append(rows_.span());
  spool->append(source);
  source_ = std::move(spool);
}

RowSource& HeldBoard::from_top() {
  source_->skip_to(0);
  return *source_;
}

}  // namespace minegrid
