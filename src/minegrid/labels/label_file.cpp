#include "minegrid/labels/label_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "minegrid/formats/npy/header.hpp"

namespace minegrid {
namespace {

template <LabelType Type>
std::string label_header(std::uint64_t board_count, Shape shape) {
  return npy_header(Type == LabelType::int32 ? "<i4" : "<i8", board_count, shape);
}

template <LabelType Type>
constexpr Encoding label_encoding{.extension = ".npy",
                                  .holds = {.one_size = true},
                                  .is_binary = true,
                                  .file_header = label_header<Type>,
                                  .file_header_size = npy_header_size};

}  // namespace

const Format& label_format(LabelType type) {
  static const Format int32{.name = "npy", .encoding = &label_encoding<LabelType::int32>};
  static const Format int64{.name = "npy", .encoding = &label_encoding<LabelType::int64>};
  return type == LabelType::int32 ? int32 : int64;
}

LabelFile::LabelFile(std::string input, WriteOptions writing, const RegionOptions& options,
                     Context context)
    : input_(std::move(input)),
      writing_(std::move(writing)),
      options_(options),
      context_(std::move(context)) {
  writing_.directory.is_numbered_by_board = true;
}

void LabelFile::add(std::uint64_t number, RowSource& board) {
  write_held_board();
  held_.emplace(board, context_, StoredRows::Copy::always);
  held_number_ = number;
  check_sides(options_.topology, board.width(), held_->shape().height);
}

void LabelFile::finish() {
  if (!writer_) writing_.board_count = 1;
  write_held_board();
  if (writer_) writer_->finish();
}

void LabelFile::write_held_board() {
  if (!held_) return;
  const LabelImage image(held_->source(), options_, context_);
  if (!writer_) {
    type_ = image.least_type();
    writing_.format = &label_format(type_);
    writer_.emplace(writing_, context_);
    writer_->begin_input(input_, stem_of(input_.substr(input_.rfind('/') + 1)));
  } else if (image.least_type() > type_) {
    throw Error(
        fmt::format("board {0} needs labels of 64 bits, and those before it got 32; --board {0} "
                    "writes it alone",
                    held_number_));
  }
  writer_->write(held_number_, held_->shape(),
                 [&](const WriteBytes& write) { image.write(type_, write); });
}

}  // namespace minegrid
