#include "minegrid/formats/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "minegrid/grid/unpack.hpp"
#include "minegrid/io/spool.hpp"
#include "minegrid/parallel/bands.hpp"

namespace minegrid {
namespace {

class NothingOpened final : public RandomAccessSource {
 public:
  using RandomAccessSource::RandomAccessSource;

 private:
  void fill(std::uint64_t /*first*/, RowSpan out) const override { out.clear(); }
};

struct EncodedBand {
  BitRows rows;
  std::string bytes;
};

void stream_rows(RowSource& source, Shape shape, double bytes_per_cell,
                 const std::function<void(ConstRowSpan, std::string&)>& encode,
                 const WriteBytes& write, const Context& context) {
  if (is_small(shape)) {
    EncodedBand whole{BitRows(shape.width, shape.height), ""};
    source.read(whole.rows.span());
    encode(whole.rows.span(), whole.bytes);
    return write(whole.bytes);
  }
  const auto work = [&](const Band& band, EncodedBand& encoded) {
    encoded.rows.reshape(shape.width, band.rows().size());
    band.read(static_cast<std::int64_t>(band.rows().first), encoded.rows.span());
    encoded.bytes.clear();
    encode(encoded.rows.span(), encoded.bytes);
  };
  for_each_band<EncodedBand>(source, BandPlan::for_output(shape.width, bytes_per_cell),
                             {work, [&](EncodedBand& encoded) { write(encoded.bytes); }}, context);
}

void append_opened_rows(ConstRowSpan opened, std::string& out) {
  unpack_to_bytes({&opened, 1}, {'.', 'x'}, "\n", out);
}

}  // namespace

bool names_directory(const std::string& path) {
  const auto status = status_of(path);
  return path.ends_with('/') ||
         (path != "-" && status && status->kind == FileStatus::Kind::directory);
}

void encode_board(const Encoding& encoding, RowSource& mines, const OpenedCells& opened,
                  const WriteBytes& write, const Context& context) {
  if (encoding.whole_board != nullptr) return encoding.whole_board(mines, write);
  const Shape shape{mines.width(), mines.height().value()};
  std::string header;
  encoding.board_header(shape, header);
  write(header);
  stream_rows(mines, shape, encoding.bytes_per_cell, encoding.rows, write, context);

  if (!encoding.holds.opened_cells) return;
  NothingOpened nothing(shape);
  RowSource* cells = opened();
  // These are the same cells again, so they add nothing to the progress.
  const Context uncounted{.listener = context.listener, .stop = context.stop};
  stream_rows(cells != nullptr ? *cells : nothing, shape, 1, append_opened_rows, write, uncounted);
}

BoardWriter::BoardWriter(WriteOptions options, Context context)
    : options_(std::move(options)), context_(std::move(context)) {
  if (options_.format->encoding == nullptr) {
    throw Error(fmt::format("{} can only be read", options_.format->name));
  }
  if (names_directory(options_.path)) {
    directory_.emplace(options_.path, options_.highest_number,
                       fmt::format("{}{}", encoding().extension, suffix_of(options_.compression)));
    options_.board_count = 1;
    return;
  }
  if (encoding().holds.one_board && options_.board_count > 1) refuse_several();
  file_.emplace(options_.path, options_.compression, context_);
}

void BoardWriter::check(Shape shape, Shape first) const {
  const Capacity& holds = encoding().holds;
  const auto refuse = [&](std::string_view limit) {
    throw DoesNotFit(fmt::format("{} holds only boards that are {}, and this one is {}x{}",
                                 options_.format->name, limit, shape.width, shape.height));
  };
  if (holds.only_squares && shape.width != shape.height) refuse("square");
  if (std::max(shape.width, shape.height) > holds.longest_side) {
    refuse(fmt::format("at most {} a side", holds.longest_side));
  }
  if (holds.one_size && !directory_ && shape != first) {
    throw Error(fmt::format(
        "{} holds boards of one size, and a {}x{} follows a {}x{}; -o DIR/ writes a file for each",
        options_.format->name, shape.width, shape.height, first.width, first.height));
  }
}

void BoardWriter::write(std::uint64_t number, Shape shape,
                        const std::function<void(const WriteBytes&)>& encode) {
  if (directory_) boards_in_file_ = 0;  // Also after a board that failed.
  if (boards_in_file_ > 0 && encoding().holds.one_board) refuse_several();
  check(shape, boards_in_file_ > 0 ? first_shape_ : shape);
  if (boards_in_file_++ == 0) begin_file(number, shape);
  encode(file_->writer());
  if (!directory_) return;
  end_file();
  directory_->commit(*file_);
}

void BoardWriter::write(std::uint64_t number, RowSource& mines,
                        const std::function<void(RowSource&, const WriteBytes&)>& encode) {
  std::optional<Spool> spool;
  if (!mines.height()) spool.emplace(mines.width()).append(mines);
  RowSource& source = spool ? *spool : mines;
  write(number, {source.width(), source.height().value()},
        [&](const WriteBytes& out) { encode(source, out); });
}

void BoardWriter::finish() {
  if (directory_) return directory_->report(context_.tell());
  end_file();
  file_->commit();
}

std::string BoardWriter::finish_beside(std::string_view suffix) {
  end_file();
  return file_->commit_beside(suffix);
}

void BoardWriter::begin_file(std::uint64_t number, Shape shape) {
  if (directory_) {
    const std::string path = directory_->path_for(number);
    refuse_to_replace_input(path, options_.inputs);
    file_.emplace(path, options_.compression, context_);
  }
  first_shape_ = shape;
  if (encoding().file_header == nullptr) return;
  if (options_.board_count) {
    file_->write(encoding().file_header(*options_.board_count, shape));
  } else {
    file_->hold_header(encoding().file_header_size);
  }
}

void BoardWriter::end_file() {
  file_->write(encoding().file_trailer);
  if (!options_.board_count && encoding().file_header != nullptr && boards_in_file_ > 0) {
    file_->place_header(encoding().file_header(boards_in_file_, first_shape_));
  }
}

void BoardWriter::refuse_several() const {
  throw Error(fmt::format("a {} file holds one board; -o DIR/ writes a file for each",
                          options_.format->name));
}

}  // namespace minegrid
