// NumPy arrays. rows.cpp reads those that are stored row by row, and columns.cpp the others.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "minegrid/formats/npy/array.hpp"
#include "minegrid/formats/npy/columns.hpp"
#include "minegrid/formats/npy/header.hpp"
#include "minegrid/formats/npy/rows.hpp"
#include "minegrid/formats/reader.hpp"
#include "minegrid/grid/unpack.hpp"

namespace minegrid {
namespace {

class NpyReader final : public BoardReader {
 public:
  NpyReader(NpyArray array, const Warn& warn) : array_(std::move(array)), rows_(array_, warn) {}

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
  NpyRows rows_;
  std::uint64_t boards_ = 0;
  std::uint64_t board_start_ = 0;
};

Match sniff(ByteStream& stream, bool /*is_named*/) {
  return stream.head(6) == "\x93NUMPY" ? Match::signature : Match::none;
}

/// Whether the rows of a stack look like pixels whose red, green and blue are alike, judging by the
/// first few hundred. Boards that are three or four cells wide hardly ever do.
bool looks_like_grey_pixels(NpyArray& array) {
  const std::uint64_t channels = array.shape().width;
  const std::uint64_t pixels = array.board_count() * array.shape().height;
  if (channels < 3 || channels > 4 || pixels < 16 || array.is_column_major()) return false;
  const std::size_t item = array.item_bytes();
  bool has_other_than_zero = false;
  for (std::string_view rest = array.stream().head(512 * channels * item);
       rest.size() >= channels * item; rest.remove_prefix(channels * item)) {
    if (rest.substr(0, 2 * item) != rest.substr(item, 2 * item)) return false;
    has_other_than_zero |= rest.find_first_not_of('\0') < item;
  }
  return has_other_than_zero;
}

/// An image with its channels last has three axes, just as a stack of narrow boards does.
void warn_if_image(NpyArray& array, const Warn& warn) {
  const auto [width, height] = array.shape();
  if (array.axis_count() != 3 || (width > 1 && !looks_like_grey_pixels(array))) return;
  warn({},
       fmt::format("the shape ({0}, {1}, {2}) was read as {0} boards {2} wide, but may be one "
                   "{1}x{0} board with {3}; --from npy confirms the stack, and {4} the board",
                   array.board_count(), height, width, width == 1 ? "a channel" : "colour channels",
                   width == 1 ? "--from npy-image reads" : "saving a[..., 0] gives"));
}

std::unique_ptr<BoardReader> reader_of(NpyArray array, const Warn& warn) {
  if (array.is_column_major()) return open_npy_columns(std::move(array), warn);
  return std::make_unique<NpyReader>(std::move(array), warn);
}

std::unique_ptr<BoardReader> open(ByteStream stream, const ReadOptions& options, const Warn& warn) {
  NpyArray array(std::move(stream));
  if (options.format == nullptr) warn_if_image(array, warn);
  return reader_of(std::move(array), warn);
}

std::unique_ptr<BoardReader> open_image(ByteStream stream, const ReadOptions&, const Warn& warn) {
  return reader_of(NpyArray(std::move(stream), NpyArray::ThirdAxis::channel), warn);
}

std::string file_header(std::uint64_t board_count, Shape shape) {
  return npy_header("|i1", board_count, shape);
}

void append_rows(ConstRowSpan mines, std::string& out) {
  unpack_to_bytes({&mines, 1}, {0, 1}, "", out);
}

constexpr Encoding encoding{.extension = ".npy",
                            .holds = {.one_size = true},
                            .is_binary = true,
                            .file_header = file_header,
                            .file_header_size = npy_header_size,
                            .rows = append_rows};

}  // namespace

std::string npy_header(std::string_view type, std::uint64_t board_count, Shape shape,
                       bool is_column_major) {
  using namespace std::string_view_literals;
  constexpr std::string_view magic_and_version = "\x93NUMPY\x01\x00"sv;
  constexpr std::size_t text_size = npy_header_size - magic_and_version.size() - 2;
  const std::string text = fmt::format(
      "{{'descr': '{}', 'fortran_order': {}, 'shape': ({}{}, {}), }}", type,
      is_column_major ? "True" : "False", board_count > 1 ? fmt::format("{}, ", board_count) : "",
      shape.height, shape.width);
  std::string header(magic_and_version);
  header.append({static_cast<char>(text_size), '\0'}).append(text).resize(npy_header_size - 1, ' ');
  return header += '\n';
}

extern const Format npy_format{
    .name = "npy", .extensions = ".npy", .sniff = sniff, .open = open, .encoding = &encoding};

/// The same, where the last axis is a channel.
extern const Format npy_image_format{.name = "npy-image", .open = open_image};

}  // namespace minegrid
