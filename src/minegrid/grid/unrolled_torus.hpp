// Lets a torus be read once, from the top down, in memory that follows its width.
//
// Its first rows cannot be worked on until its last have been read. So they serve only as a halo at
// first, and come again at the end. With a halo of two rows, a board of six is read like this:
//
//     0 1 | 2 3 4 5 0 1 | 2 3
//     halo     bands      halo
#pragma once

#include "minegrid/grid/band.hpp"

namespace minegrid {

/// A board, followed by its first rows again. It throws UnfitBoard as soon as it knows that the
/// board is too small for a torus.
class UnrolledTorus final : public RowSource {
 public:
  /// The board must outlive it, and none of its rows may have been read.
  explicit UnrolledTorus(RowSource& board);

  std::uint64_t width() const override { return board_.width(); }
  std::optional<std::uint64_t> height() const override { return std::nullopt; }
  std::size_t read(RowSpan out) override;
  std::uint64_t fetchable_rows() const override { return board_.fetchable_rows(); }
  bool fetch(std::uint64_t first, RowSpan out) const override { return board_.fetch(first, out); }
  void skip_to(std::uint64_t row) override;

 private:
  static constexpr std::uint64_t repeated_rows = 2 * halo_rows;

  std::size_t read_board(RowSpan out);

  RowSource& board_;
  BitRows first_rows_;
  std::uint64_t rows_passed_ = 0;  // Of the board itself.
  bool has_ended_ = false;
  std::uint64_t rows_repeated_ = 0;
};

}  // namespace minegrid
