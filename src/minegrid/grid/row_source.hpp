// What every input becomes: one board's mines, as rows of bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

/// Every source can be read in order. One that can seek also lets each worker fetch its own rows,
/// which makes parsing parallel. Fetching may rest on a guess, such as "all lines are as long as
/// the first": it then only says no, and reading in order takes over and has the last word.
///
/// Both ways write every word of the rows that they deliver, padding as zero, and nothing else.
class RowSource {
 public:
  virtual ~RowSource() = default;

  virtual std::uint64_t width() const = 0;

  /// The height, if it is known before the rows are read.
  virtual std::optional<std::uint64_t> height() const = 0;

  /// Delivers the next rows and returns how many: fewer than `out` holds only at the board's end.
  /// Throws InputError at a fault.
  virtual std::size_t read(RowSpan out) = 0;

  /// How many rows, from the top, fetch() may be asked for. Without a known height this may run
  /// past the board's end, so long as fetching the first row after the end says no.
  virtual std::uint64_t fetchable_rows() const { return 0; }

  /// Delivers the rows from `first` on, or returns false if they are not as guessed. Any number
  /// of threads may call it at once, though not during read() or skip_to().
  virtual bool fetch(std::uint64_t /*first*/, RowSpan /*out*/) const { return false; }

  /// Makes read() go on at `row`. All rows before it have been fetched, and none has been read.
  virtual void skip_to(std::uint64_t /*row*/) {}
};

/// A source of known shape whose fetch() never says no.
class RandomAccessSource : public RowSource {
 public:
  explicit RandomAccessSource(Shape shape) : shape_(shape) {}

  Shape shape() const { return shape_; }
  std::uint64_t width() const final { return shape_.width; }
  std::optional<std::uint64_t> height() const final { return shape_.height; }
  std::size_t read(RowSpan out) final;
  std::uint64_t fetchable_rows() const final { return shape_.height; }
  bool fetch(std::uint64_t first, RowSpan out) const final;
  void skip_to(std::uint64_t row) final { next_row_ = row; }

 private:
  /// Delivers the rows from `first` on. Any number of threads may call it at once.
  virtual void fill(std::uint64_t first, RowSpan out) const = 0;

  Shape shape_;
  std::uint64_t next_row_ = 0;
};

/// Rows that are already in memory. They must outlive the source.
class MemorySource final : public RandomAccessSource {
 public:
  explicit MemorySource(ConstRowSpan rows) : RandomAccessSource(rows.shape()), rows_(rows) {}

 private:
  void fill(std::uint64_t first, RowSpan out) const override {
    out.copy_from(rows_.rows(first, out.height()));
  }

  ConstRowSpan rows_;
};

/// Reads what is left of a source in order, and passes it on in blocks of bounded size.
void read_in_blocks(RowSource& source, const std::function<void(ConstRowSpan)>& use);

/// Reads a whole board into memory, or returns nothing if it has more than `cell_limit` cells.
/// A known height is checked before anything is allocated.
std::optional<BitRows> read_whole(RowSource& source, std::uint64_t cell_limit);

}  // namespace minegrid
