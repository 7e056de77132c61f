#include "minegrid/analysis/analyze.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "minegrid/grid/meter.hpp"
#include "minegrid/parallel/threads.hpp"

namespace minegrid {
namespace {

/// The bands for `rows` rows of a board.
BandPlan plan_for(std::uint64_t width, std::uint64_t rows, const Extras& extras) {
  const auto rows_of = [&](std::uint64_t cells, std::uint64_t at_least) {
    return std::max(cells / padded_cells({width, 1}), at_least);
  };
  const auto whole_strips = [](std::uint64_t height) {
    return divide_rounding_up(height, zero_strip_rows) * zero_strip_rows;
  };
  // A merge is serial and costs as much as scanning some ten rows, so bands are tall unless that
  // would leave threads idle.
  const std::uint64_t tall = rows_of(2 * small_board_cells, 1024);
  const std::uint64_t share = thread_count() > 1 ? rows / (4 * thread_count()) : rows;
  const std::uint64_t fetched_rows = std::clamp(share, rows_of(small_board_cells / 8, 32), tall);

  // The most that a worker needs for each column, on a board with as many runs as there can be.
  const std::uint64_t column_bytes = 24 + (extras.sizes ? 56 : 0) + (extras.islands ? 24 : 0);
  return {whole_strips(fetched_rows), whole_strips(rows_of(small_board_cells, 32)),
          slots_within_budget(width * column_bytes)};
}

/// Scans bands into `total`. A worker borrows a scanner, so there are only as many of those as
/// bands that were ever scanned at once.
class Accumulator {
 public:
  Accumulator(const Extras& extras, BandSummary& total) : extras_(extras), total_(total) {}

  BandStages<BandSummary> stages() {
    return {.work =
                [this](const Band& band, BandSummary& summary) {
                  std::unique_ptr<BandScanner> scanner = borrow();
                  scanner->scan(band, extras_, summary);
                  const std::lock_guard lock(mutex_);
                  idle_.push_back(std::move(scanner));
                },
            .retire = [this](BandSummary& summary) { merge(total_, summary); }};
  }

 private:
  std::unique_ptr<BandScanner> borrow() {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) return std::make_unique<BandScanner>();
    std::unique_ptr<BandScanner> scanner = std::move(idle_.back());
    idle_.pop_back();
    return scanner;
  }

  Extras extras_;
  BandSummary& total_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<BandScanner>> idle_;
};

}  // namespace

Figures analyze_whole(ConstRowSpan mines, const Extras& extras) {
  thread_local struct {
    BandScanner scanner;
    BandSummary summary;
  } reused;
  auto& [scanner, summary] = reused;
  const MemorySource source(mines);
  scanner.scan(Band(source), extras, summary);
  return figures_of(summary);
}

Figures analyze(RowSource& source, const Extras& extras, BandSummary done) {
  const std::uint64_t rows = source.height().value_or(source.fetchable_rows());
  if (source.height() && is_small({source.width(), rows}) && done.shape.height == 0) {
    thread_local BitRows mines;
    mines.reshape(source.width(), rows);
    source.read(mines.span());
    meter.cells += mines.shape().cells();
    return analyze_whole(mines.span(), extras);
  }
  return analyze(source, extras, plan_for(source.width(), rows, extras), std::move(done));
}

Figures analyze(RowSource& source, const Extras& extras, const BandPlan& plan, BandSummary done) {
  Accumulator accumulator(extras, done);
  for_each_band(source, plan, accumulator.stages(), done.shape.height);
  return figures_of(done);
}

BandSummary summarize_rows(const RowSource& source, RowRange rows, const Extras& extras) {
  BandSummary total;
  Accumulator accumulator(extras, total);
  for_fetched_bands(source, rows, plan_for(source.width(), rows.size(), extras),
                    accumulator.stages());
  return total;
}

}  // namespace minegrid
