#include "minegrid/analysis/band_summary.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "minegrid/play/zini.hpp"

namespace minegrid {
namespace {

bool wants_cells(const BandSummary& summary) {
  return summary.extras.zini && summary.shape.cells() <= zini_cell_limit;
}

void add_to(std::array<std::uint64_t, 8>& total, const std::array<std::uint64_t, 8>& more) {
  std::ranges::transform(total, more, total.begin(), std::plus());
}

void append(BitRows& rows, ConstRowSpan more) {
  const std::size_t height = rows.height();
  rows.reshape(more.width(), height + more.height());
  rows.rows(height, more.height()).copy_from(more);
}

}  // namespace

void BandScanner::scan(const Band& band, const Extras& extras, BandSummary& summary) {
  summary.extras = extras;
  summary.shape = {band.width(), band.rows().size()};
  summary.mines = summary.zero_cells = summary.lone_numbers = 0;
  summary.numbers = {};
  summary.cells.reshape(band.width(), 0);
  openings_.start(extras.sizes);
  islands_.start(false);

  for (window_.start(band); window_.advance();) {
    summary.mines += count_cells(window_.mines());
    summary.zero_cells += count_cells(window_.zeros());
    summary.lone_numbers += count_cells(window_.lone_numbers());
    openings_.add(window_.zeros());
    if (extras.islands) islands_.add(window_.lone_numbers());
    if (extras.numbers) {
      count_neighbours(window_.mines_around(), planes_);
      add_to(summary.numbers, tally_numbers(planes_));
    }
    if (wants_cells(summary)) append(summary.cells, window_.mines());
  }

  // A whole board is never merged, so it can do without its edges.
  const bool will_merge =
      band.rows().first > 0 || band.has_row(static_cast<std::int64_t>(band.rows().end));
  summary.openings.count = openings_.count();
  summary.islands.count = islands_.count();
  if (will_merge || extras.sizes) openings_.summarize(summary.openings);
  if (will_merge && extras.islands) islands_.summarize(summary.islands);
}

void merge(BandSummary& upper, BandSummary& lower) {
  if (upper.shape.height == 0) std::swap(upper, lower);
  if (lower.shape.height == 0) return;

  upper.shape.height += lower.shape.height;
  upper.mines += lower.mines;
  upper.zero_cells += lower.zero_cells;
  upper.lone_numbers += lower.lone_numbers;
  add_to(upper.numbers, lower.numbers);
  merge(upper.openings, lower.openings);
  if (upper.extras.islands) merge(upper.islands, lower.islands);
  if (wants_cells(upper)) {
    append(upper.cells, lower.cells.span());
  } else {
    upper.cells.reshape(upper.shape.width, 0);
  }
}

Figures figures_of(const BandSummary& board) {
  Figures figures{.width = board.shape.width,
                  .height = board.shape.height,
                  .mines = board.mines,
                  .zero_cells = board.zero_cells,
                  .openings = board.openings.count,
                  .lone_numbers = board.lone_numbers,
                  .min_clicks = board.openings.count + board.lone_numbers,
                  .numbers = board.numbers,
                  .islands = board.islands.count};
  if (board.extras.sizes) {
    figures.largest_opening = board.openings.records.largest;
    figures.spans_top_bottom = board.openings.spans_top_bottom();
    figures.spans_left_right = board.openings.records.spans_left_right;
  }
  if (wants_cells(board)) {
    const Zini zini = zini_of(board.cells.span());
    figures.zini = zini.greedy;
    figures.human_zini = zini.human;
  }
  return figures;
}

}  // namespace minegrid
