#include "minegrid/jobs/board_sieve.hpp"

#include <utility>

#include "minegrid/analysis/analyze.hpp"

namespace minegrid {

BoardSieve::BoardSieve(const Criteria& criteria, Context context)
    : selection_({}, criteria), context_(std::move(context)) {}

void BoardSieve::sift(BoardFile& file, RowSource& board, const Use& use) {
  mines_.take(board);
  RowSource* const opened = file.reader().opened_cells();
  if (opened != nullptr) opened_.take(*opened);
  file.verify(file.rest());

  if (!meets_conditions(file)) {
    ++rejected_;
  } else if (selection_.is_unique() && seen_.contains(hashes_[0])) {
    ++duplicates_;
  } else {
    use(mines_.from_top(), [&] { return opened != nullptr ? &opened_.from_top() : nullptr; });
    if (selection_.is_unique()) seen_.insert(hashes_[0]);
  }
}

bool BoardSieve::meets_conditions(BoardFile& file) {
  if (selection_.filter().empty() && !selection_.is_unique()) return true;
  // Writing counts the cells of the boards that are kept.
  Rows row = analyze(mines_.from_top(), file.number(), selection_, {.stop = context_.stop});
  const std::uint64_t cells = row[0][width_column].bits * row[0][height_column].bits;
  for (const std::string& limit : selection_.measures().limits_passed_by(cells)) {
    file.warn({}, limit);
  }
  hashes_.clear();
  selection_.apply(row, hashes_);
  return !row.empty();
}

void BoardSieve::add_to(RunTotals& totals) const {
  totals.rejected_boards += rejected_;
  totals.duplicate_boards += duplicates_;
}

}  // namespace minegrid
