#include "minegrid/regions/scanner.hpp"

#include <algorithm>
#include <utility>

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
  started_ = false;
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
  lower_.count = find_runs(strip, lower_.starts);
  if (started_ && forest_.size() - first_run_count_ >= label_allowance(lower_.count)) {
    forest_.compact(first_run_count_, {upper_.labels.data(), upper_.count});
  }
  if (lower_.labels.size() < lower_.count) lower_.labels.resize(lower_.count);
  const std::span<Label> labels(lower_.labels.data(), lower_.count);
  std::ranges::copy(forest_.add(labels.size()), labels.begin());
  count_ += lower_.count;

  if (started_) {
    contacts_.find(strip.width(), {row_above, upper_.starts.span().data()},
                   {strip.row(0), lower_.starts.span().data()});
    count_ -= inherit_labels(contacts_, upper_.labels.data(), labels.data(), forest_);
  } else {
    started_ = true;
    first_run_count_ = forest_.size();
    copy_row(strip, 0, first_row_);
    copy_row(lower_.starts.span(), 0, first_starts_);
  }
  if (forest_.measured()) measure_runs(strip, lower_.starts, labels, forest_);
  std::swap(upper_, lower_);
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
  find_edge(last_row_, upper_.starts, summary.bottom);
  for (Label& run : summary.bottom.sets) run = upper_.labels[run];
  forest_.export_to(summary);
}

}  // namespace minegrid
