// NumPy arrays. Those that are stored column by column are left to columns.cpp.

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "minegrid/formats/fetch/file_rows.hpp"
#include "minegrid/formats/fetch/packing.hpp"
#include "minegrid/formats/npy/array.hpp"
#include "minegrid/formats/npy/columns.hpp"
#include "minegrid/formats/reader.hpp"
#include "minegrid/grid/unpack.hpp"

namespace minegrid {
namespace {

class NpyRows final : public FileRows {
 public:
  explicit NpyRows(NpyArray& array)
      : FileRows(array.stream().source()),
        array_(array),
        stream_(array.stream()),
        mine_(array.is_signed() ? unsettled : 1) {}

  void begin() {
    const auto [width, height] = array_.shape();
    layout_ = {.offset = stream_.offset(),
               .stride = width * array_.item_bytes(),
               .width = width,
               .height = height,
               .mine = 1,
               .safe = 0};
    next_row_ = 0;
    // This also makes a pipe show one row before the buffers of a large board are made.
    if (mine_ == unsettled || !is_small(array_.shape())) hold_row();
    if (is_plain_bytes() && stream_.bytes_left()) layout_.fetchable_rows = height;
  }

  std::size_t read(RowSpan out) override {
    return read_in_steps(out, [this](RowSpan rest) {
      std::size_t count = 0;
      if (is_plain_bytes() && held_.empty()) {
        count = pack_rows(stream_.peek(layout_.stride), layout_, rest);
        stream_.skip(count * layout_.stride);
      }
      return count > 0 ? count : read_by_value(rest.rows(0, 1));
    });
  }

  void skip_to(std::uint64_t row) override {
    if (layout_.fetchable_rows == 0) return;
    stream_.seek(layout_.offset + row * layout_.stride);
    held_.clear();
    next_row_ = row;
  }

 private:
  static constexpr std::int8_t unsettled = 0;

  bool is_plain_bytes() const { return array_.item_bytes() == 1 && mine_ == 1; }

  /// A count has a -1 within one row. If the first number has none, 1 is the mine.
  void hold_row() {
    if (held_.empty()) array_.read_values(width(), held_);
    if (mine_ != unsettled || std::ranges::all_of(held_, [](int value) { return value == 0; }))
      return;
    if (height() != next_row_ + 1) array_.read_values(width(), held_);
    mine_ = std::ranges::find(held_, -1) != held_.end() ? -1 : 1;
  }

  std::size_t read_by_value(RowSpan out) {
    hold_row();
    const auto row_end = held_.begin() + static_cast<std::ptrdiff_t>(width());
    if (mine_ == -1) {
      std::transform(held_.begin(), row_end, held_.begin(), [](int value) { return value < 0; });
    }
    const std::string_view cells(reinterpret_cast<const char*>(held_.data()), width());
    if (pack_rows(cells, {.stride = width(), .mine = 1, .safe = 0}, out) == 0) {
      const std::size_t x = cells.find_first_not_of({"\0\1", 2});
      array_.fail_not_zero_or_one(
          layout_.offset + next_row_ * layout_.stride + x * array_.item_bytes(), held_[x]);
    }
    held_.erase(held_.begin(), row_end);
    return 1;
  }

  NpyArray& array_;
  ByteStream& stream_;
  std::int8_t mine_;
  std::vector<std::int8_t> held_;  // Up to two rows that have been read and not yet delivered.
};

class NpyReader final : public BoardReader {
 public:
  explicit NpyReader(NpyArray array) : array_(std::move(array)) {}

  RowSource* next() override {
    rows_.discard_rest();
    if (boards_ == array_.board_count()) {
      array_.check_end();
      return nullptr;
    }
    ++boards_;
    board_start_ = array_.stream().offset();
    rows_.begin();
    return &rows_;
  }

  std::optional<RowLayout> layout() const override { return rows_.layout(); }

  std::optional<StridedBoards> strided_boards() override {
    return guess_strided(array_.stream(), board_start_, layout(), array_.board_count() - boards_);
  }

  void skip_strided(const StridedBoards& fetched) override {
    array_.stream().seek(fetched.end());
    boards_ += fetched.count;
  }

 private:
  NpyArray array_;
  NpyRows rows_{array_};
  std::uint64_t boards_ = 0;
  std::uint64_t board_start_ = 0;
};

Match sniff(ByteStream& stream, bool /*is_named*/) {
  return stream.head(6) == "\x93NUMPY" ? Match::signature : Match::none;
}

std::unique_ptr<BoardReader> open(ByteStream stream, const ReadOptions&, const Warn&) {
  NpyArray array(std::move(stream));
  if (array.is_column_major()) return open_npy_columns(array);
  return std::make_unique<NpyReader>(std::move(array));
}

constexpr std::size_t header_size = 128;

std::string file_header(std::uint64_t board_count, Shape shape) {
  using namespace std::string_view_literals;
  constexpr std::string_view magic_and_version = "\x93NUMPY\x01\x00"sv;
  constexpr std::size_t text_size = header_size - magic_and_version.size() - 2;
  const std::string text = fmt::format(
      "{{'descr': '|i1', 'fortran_order': False, 'shape': ({}{}, {}), }}",
      board_count > 1 ? fmt::format("{}, ", board_count) : "", shape.height, shape.width);
  return fmt::format("{}{}{}{:<{}}\n", magic_and_version, static_cast<char>(text_size), '\0', text,
                     text_size - 1);
}

void append_rows(ConstRowSpan mines, std::string& out) {
  unpack_to_bytes({&mines, 1}, {0, 1}, "", out);
}

constexpr Encoding encoding{.extension = ".npy",
                            .holds = {.one_size = true},
                            .is_binary = true,
                            .file_header = file_header,
                            .file_header_size = header_size,
                            .rows = append_rows};

}  // namespace

extern const Format npy_format{
    .name = "npy", .extensions = ".npy", .sniff = sniff, .open = open, .encoding = &encoding};

}  // namespace minegrid
