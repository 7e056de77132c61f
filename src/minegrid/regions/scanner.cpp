#include "minegrid/regions/scanner.hpp"

#include <algorithm>

#include "minegrid/regions/strip.hpp"

namespace minegrid {
namespace {

/// The labels that may pile up between compactions: a few strips' worth, or what fits L1.
std::size_t label_allowance(std::size_t runs_per_strip) {
  constexpr std::size_t cached_labels = 1 << 16;
  return std::max(
      {std::size_t{4096}, std::min(16 * runs_per_strip, cached_labels), 3 * runs_per_strip});
}

void copy_row(ConstRowSpan rows, std::size_t y, BitRows& copy) {
  copy.reshape(rows.width(), 1);
  copy.span().copy_from(rows.rows(y, 1));
}

}  // namespace

void RegionScanner::start(bool measured) {
  count_ = 0;
  strip_count_ = 0;
  forest_.reset(measured);
}

void RegionScanner::add(ConstRowSpan rows) {
  for (std::size_t y = 0; y < rows.height(); y += strip_rows_) {
    add_strip(rows.rows(y, std::min(strip_rows_, rows.height() - y)),
              y > 0 ? rows.row(y - 1) : last_row_.span().data());
  }
  copy_row(rows, rows.height() - 1, last_row_);
}

void RegionScanner::add_strip(ConstRowSpan strip, const Word* row_above) {
  const bool is_first = strip_count_ == 0;
  Runs& upper = last_strip();
  ++strip_count_;
  Runs& lower = last_strip();

  lower.count = find_runs(strip, lower.starts);
  if (!is_first && forest_.size() - first_run_count_ >= label_allowance(lower.count)) {
    forest_.compact(first_run_count_, {upper.labels.data(), upper.count});
  }
  number_from(forest_.add(lower.count), lower.count, lower.labels);
  count_ += lower.count;

  if (is_first) {
    first_run_count_ = forest_.size();
    copy_row(strip, 0, first_row_);
    copy_row(lower.starts.span(), 0, first_starts_);
  } else {
    contacts_.find(strip.width(), {row_above, upper.starts.span().data()},
                   {strip.row(0), lower.starts.span().data()});
    count_ -= inherit_labels(contacts_, upper.labels.data(), lower.labels.data(), forest_);
  }
  if (forest_.measured()) {
    measure_runs(strip, lower.starts, {lower.labels.data(), lower.count}, forest_);
  }
}

/// A row's contacts with itself are its runs, and on the strip's side they name the strip's runs.
void RegionScanner::find_edge(const BitRows& row, const BitRows& strip_starts, Edge& edge) {
  copy_row(row.span(), 0, edge.cells);
  const SeamSide side{row.span().data(), strip_starts.span().data()};
  contacts_.find(row.width(), side, side);
  edge.sets.assign(contacts_.upper().begin(), contacts_.upper().end());
}

void RegionScanner::summarize(RegionSummary& summary) {
  summary.count = count_;
  find_edge(first_row_, first_starts_, summary.top);
  find_edge(last_row_, last_strip().starts, summary.bottom);
  for (Label& run : summary.bottom.sets) run = last_strip().labels[run];
  forest_.export_to(summary);
}

}  // namespace minegrid
