#include "minegrid/formats/writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "minegrid/formats/encode.hpp"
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
                 const WriteBytes& write) {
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
                             {work, [&](EncodedBand& encoded) { write(encoded.bytes); }});
}

}  // namespace

bool names_directory(const std::string& path) {
  const auto status = status_of(path);
  return path.ends_with('/') ||
         (path != "-" && status && status->kind == FileStatus::Kind::directory);
}

void encode_board(Format format, RowSource& mines, const OpenedCells& opened,
                  const WriteBytes& write) {
  const Shape shape{mines.width(), mines.height().value()};
  std::string header;
  encode_board_header(format, shape, header);
  write(header);
  const auto encode = [format](ConstRowSpan rows, std::string& out) {
    encode_rows(format, rows, out);
  };
  stream_rows(mines, shape, format == Format::pbm ? 0.125 : 1, encode, write);

  if (!holds_opened_cells(format)) return;
  NothingOpened nothing(shape);
  RowSource* cells = opened();
  stream_rows(cells != nullptr ? *cells : nothing, shape, 1, encode_opened_rows, write);
}

BoardWriter::BoardWriter(WriteOptions options)
    : options_(std::move(options)), file_per_board_(names_directory(options_.path)) {
  if (!is_writable(format())) throw Error(fmt::format("{} can only be read", name_of(format())));
  if (file_per_board_) {
    options_.board_count = 1;
    return;
  }
  if (holds_one_board(format()) && options_.board_count > 1) refuse_several();
  file_.emplace(options_.path, options_.compression);
}

void BoardWriter::check(Shape shape, Shape first) const {
  check_fits(format(), shape);
  if (format() == Format::npy && !file_per_board_ && shape != first) {
    throw Error(fmt::format(
        "npy holds boards of one size, and a {}x{} follows a {}x{}; -o DIR/ writes a file for each",
        shape.width, shape.height, first.width, first.height));
  }
}

void BoardWriter::write(std::uint64_t number, Shape shape,
                        const std::function<void(const WriteBytes&)>& encode) {
  if (file_per_board_) boards_in_file_ = 0;  // Also after a board that failed.
  if (boards_in_file_ > 0 && holds_one_board(format())) refuse_several();
  check(shape, boards_in_file_ > 0 ? first_shape_ : shape);
  if (boards_in_file_++ == 0) begin_file(number, shape);
  encode(file_->writer());
  if (file_per_board_) end_file();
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
  if (!file_per_board_) end_file();
}

void BoardWriter::begin_file(std::uint64_t number, Shape shape) {
  if (file_per_board_) {
    std::error_code problem;
    std::filesystem::create_directories(options_.path, problem);
    if (problem) throw Error(fmt::format("cannot create {}: {}", options_.path, problem.message()));
    const std::size_t digits =
        std::max<std::size_t>(6, std::to_string(options_.highest_number).size());
    const std::string path = std::filesystem::path(options_.path) /
                             fmt::format("{:0{}}{}{}", number, digits, extension_of(format()),
                                         suffix_of(options_.compression));
    refuse_to_replace_input(path, options_.inputs);
    file_.emplace(path, options_.compression);
  }
  first_shape_ = shape;
  if (options_.board_count) {
    file_->write(file_header(format(), *options_.board_count, shape));
  } else if (counts_boards(format())) {
    file_->hold_header(format() == Format::npy ? std::optional(npy_header_size) : std::nullopt);
  }
}

void BoardWriter::end_file() {
  file_->write(file_trailer(format()));
  if (!options_.board_count && counts_boards(format()) && boards_in_file_ > 0) {
    file_->place_header(file_header(format(), boards_in_file_, first_shape_));
  }
  file_->commit();
}

void BoardWriter::refuse_several() const {
  throw Error(
      fmt::format("a {} file holds one board; -o DIR/ writes a file for each", name_of(format())));
}

}  // namespace minegrid
