// Cell (x, y) of board b is element b + boards * (y + height * x), so the first row ends only with
// the file. The elements are spooled in their own order, and rows are gathered from there into a
// tile: many small boards, or some rows of a large one.

#include "minegrid/formats/npy/columns.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "minegrid/io/spool.hpp"

namespace minegrid {
namespace {

/// The array's mines as one long series of bits.
class SpooledMines {
 public:
  explicit SpooledMines(NpyArray& array) {
    std::vector<std::int8_t> values;
    std::optional<std::pair<std::uint64_t, int>> first_count;
    for (std::uint64_t left = array.board_count() * array.shape().cells(); left > 0;) {
      const std::uint64_t offset = array.stream().offset();
      values.clear();
      array.read_values(std::min(left, block_cells), values);
      left -= values.size();
      append(values);
      if (first_count) continue;
      const auto count = std::ranges::find_if(values, [](int value) { return value > 1; });
      if (count != values.end()) {
        first_count.emplace(offset + (count - values.begin()) * array.item_bytes(), *count);
      }
    }
    if (first_count && !has_minus_one_) {
      array.fail_not_zero_or_one(first_count->first, first_count->second);
    }
    array.check_end();
  }

  bool test(std::uint64_t index) {
    if (index / block_cells != block_number_) {
      block_number_ = index / block_cells;
      if (!spool_.fetch(block_number_, block_.span())) throw Error("cannot read a temporary file");
    }
    return block_.span().test(0, index % block_cells + (has_minus_one_ ? block_cells : 0));
  }

 private:
  static constexpr std::uint64_t block_cells = 4096;

  /// Which value is the mine is known only at the end, so a block holds the 1s and then the -1s.
  void append(const std::vector<std::int8_t>& values) {
    block_.span().clear();
    Word* const ones = block_.span().data();
    Word* const minus_ones = ones + block_cells / word_bits;
    for (std::size_t i = 0; i < values.size(); ++i) {
      ones[i / word_bits] |= static_cast<Word>(values[i] == 1) << i % word_bits;
      minus_ones[i / word_bits] |= static_cast<Word>(values[i] < 0) << i % word_bits;
    }
    has_minus_one_ |= std::ranges::find(values, -1) != values.end();
    spool_.append(block_.span());
  }

  Spool spool_{2 * block_cells};
  BitRows block_{2 * block_cells, 1};
  std::uint64_t block_number_ = UINT64_MAX;
  bool has_minus_one_ = false;
};

class ColumnReader final : public BoardReader, public RowSource {
 public:
  ColumnReader(NpyArray& array, std::uint64_t tile_bytes)
      : shape_(array.shape()),
        board_count_(array.board_count()),
        tile_rows_(divide_rounding_up(tile_bytes, row_words(shape_.width) * sizeof(Word))),
        mines_(array) {}

  RowSource* next() override {
    if (boards_ == board_count_) return nullptr;
    next_row_ = boards_++ * shape_.height;
    return this;
  }

  std::uint64_t width() const override { return shape_.width; }
  std::optional<std::uint64_t> height() const override { return shape_.height; }

  std::size_t read(RowSpan out) override {
    const std::size_t wanted = std::min(out.height(), boards_ * shape_.height - next_row_);
    for (std::size_t done = 0; done < wanted;) {
      if (next_row_ >= tile_top_ + tile_.height()) gather_tile();
      const std::size_t count = std::min(wanted - done, tile_top_ + tile_.height() - next_row_);
      out.rows(done, count).copy_from(tile_.rows(next_row_ - tile_top_, count));
      done += count;
      next_row_ += count;
    }
    return wanted;
  }

 private:
  void gather_tile() {
    const std::uint64_t board = next_row_ / shape_.height;
    const std::uint64_t top = next_row_ % shape_.height;
    const std::uint64_t rows = std::min(tile_rows_, shape_.height - top);
    const std::uint64_t boards =
        rows < shape_.height ? 1 : std::min(tile_rows_ / rows, board_count_ - board);
    tile_top_ = next_row_;
    tile_.reshape(shape_.width, boards * rows);
    const RowSpan tile = tile_.span();
    tile.clear();
    for (std::uint64_t x = 0; x < shape_.width; ++x) {
      for (std::uint64_t y = 0; y < rows; ++y) {
        const std::uint64_t first = board + board_count_ * (top + y + shape_.height * x);
        for (std::uint64_t b = 0; b < boards; ++b) {
          if (mines_.test(first + b)) tile.set(b * rows + y, x);
        }
      }
    }
  }

  Shape shape_;
  std::uint64_t board_count_;
  std::uint64_t tile_rows_;
  SpooledMines mines_;
  BitRows tile_;
  std::uint64_t boards_ = 0;
  // These two count rows through the whole stack.
  std::uint64_t tile_top_ = 0;
  std::uint64_t next_row_ = 0;
};

}  // namespace

std::unique_ptr<BoardReader> open_npy_columns(NpyArray& array, std::uint64_t tile_bytes) {
  return std::make_unique<ColumnReader>(array, tile_bytes);
}

}  // namespace minegrid
