#include "minegrid/stencil/window.hpp"

#include <algorithm>

#include "minegrid/stencil/stencil.hpp"

namespace minegrid {
namespace {

/// Small enough for three such blocks to stay in L2, large enough to spread the cost of a read.
constexpr std::size_t block_words = 8192;

/// A multiple of four rows, so that the strips of the union-find come out whole.
std::size_t block_height(std::uint64_t width) {
  return std::max<std::size_t>(block_words / row_words(width) / 4, 2) * 4;
}

}  // namespace

void StencilWindow::start(const Band& band) {
  band_ = &band;
  block_ = {band.rows().first, band.rows().first};
  const std::size_t height = std::min(block_height(band.width()), band.rows().size());
  mines_.reshape(band.width(), height + 2 * halo_rows);
  zeros_.reshape(band.width(), height + 2);
  lone_numbers_.reshape(band.width(), height);
}

bool StencilWindow::advance() {
  const std::size_t last_height = block_.size();
  const std::size_t height = std::min(lone_numbers_.height(), band_->rows().end - block_.end);
  if (height == 0) return false;
  block_ = {block_.end, block_.end + height};
  const auto top = static_cast<std::int64_t>(block_.first);

  // The rows that this block shares with the last are moved up, not read or worked out again.
  const std::size_t kept_mines = last_height > 0 ? 2 * halo_rows : 0;
  const std::size_t kept_zeros = last_height > 0 ? 2 : 0;
  mines_.span().copy_from(mines_.rows(last_height, kept_mines));
  zeros_.span().copy_from(zeros_.rows(last_height, kept_zeros));

  band_->read(top + static_cast<std::int64_t>(kept_mines - halo_rows),
              mines_.rows(kept_mines, height + 2 * halo_rows - kept_mines));
  const std::size_t new_zeros = height + 2 - kept_zeros;
  find_zeros(mines_.rows(kept_zeros, new_zeros + 2), zeros_.rows(kept_zeros, new_zeros));
  if (!band_->has_row(top - 1)) zeros_.rows(0, 1).clear();
  if (!band_->has_row(static_cast<std::int64_t>(block_.end))) zeros_.rows(height + 1, 1).clear();

  find_lone_numbers(mines(), zeros_.rows(0, height + 2), lone_numbers_.rows(0, height));
  return true;
}

}  // namespace minegrid
