#include "minegrid/formats/inverted.hpp"

#include <utility>

#include "minegrid/formats/fetch/packing.hpp"

namespace minegrid {
namespace {

class InvertedRows final : public RowSource {
 public:
  explicit InvertedRows(RowSource& rows) : rows_(rows) {}

  std::uint64_t width() const override { return rows_.width(); }
  std::optional<std::uint64_t> height() const override { return rows_.height(); }
  std::uint64_t fetchable_rows() const override { return rows_.fetchable_rows(); }
  void skip_to(std::uint64_t row) override { rows_.skip_to(row); }

  std::size_t read(RowSpan out) override {
    const std::size_t count = rows_.read(out);
    invert(out.rows(0, count));
    return count;
  }

  bool fetch(std::uint64_t first, RowSpan out) const override {
    if (!rows_.fetch(first, out)) return false;
    invert(out);
    return true;
  }

 private:
  RowSource& rows_;
};

/// It passes on no stated 3BV and no replay, since those belong to the board as the file has it.
class InvertedReader final : public BoardReader {
 public:
  explicit InvertedReader(std::unique_ptr<BoardReader> reader) : reader_(std::move(reader)) {}

  RowSource* next() override {
    RowSource* const rows = reader_->next();
    return rows != nullptr ? &rows_.emplace(*rows) : nullptr;
  }

  RowSource* opened_cells() override { return reader_->opened_cells(); }

  // Other threads and ranks fetch rows without this reader, so a layout has to tell them.
  std::optional<RowLayout> layout() const override {
    std::optional<RowLayout> layout = reader_->layout();
    if (layout) layout->is_inverted = true;
    return layout;
  }

  std::optional<StridedBoards> strided_boards() override {
    std::optional<StridedBoards> strided = reader_->strided_boards();
    if (strided) strided->rows.is_inverted = true;
    return strided;
  }

  void skip_strided(const StridedBoards& fetched) override { reader_->skip_strided(fetched); }

  std::optional<BoardPattern> pattern_ahead() override {
    std::optional<BoardPattern> pattern = reader_->pattern_ahead();
    if (pattern) pattern->rows.is_inverted = true;
    return pattern;
  }

  void skip_parsed(const ParsedBoards& parsed) override { reader_->skip_parsed(parsed); }
  void verify(Rest rest) const override { reader_->verify(rest); }

 private:
  std::unique_ptr<BoardReader> reader_;
  std::optional<InvertedRows> rows_;
};

}  // namespace

std::unique_ptr<BoardReader> inverted(std::unique_ptr<BoardReader> reader) {
  return std::make_unique<InvertedReader>(std::move(reader));
}

}  // namespace minegrid
