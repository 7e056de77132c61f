#include "minegrid/analysis/band_plan.hpp"

#include <algorithm>

#include "minegrid/parallel/threads.hpp"

namespace minegrid {
namespace {

/// The most that a band needs for each column, on a board with a run in every other column of each
/// strip. About a quarter of it is rows of bits, and the rest is labels, contacts and their merge.
std::uint64_t bytes_per_column(const MeasureSet& measures) {
  std::uint64_t bytes = 48;
  measures.for_each(
      [&](std::size_t, const Measure& measure) { bytes += measure.bytes_per_column; });
  return bytes;
}

}  // namespace

BandPlan plan_analysis(std::uint64_t width, std::uint64_t rows, const MeasureSet& measures) {
  const auto rows_of = [&](std::uint64_t cells, std::uint64_t at_least) {
    return std::max(cells / padded_cells({width, 1}), at_least);
  };
  const auto whole_strips = [](std::uint64_t height) {
    return divide_rounding_up(height, zero_strip_rows) * zero_strip_rows;
  };
  // A merge is serial and costs as much as scanning some fifty rows, so bands are tall unless that
  // would leave threads idle. They are taller still if every thread gets many of them, so long as
  // one takes only a moment.
  const auto share = [&](std::uint64_t bands_per_thread) {
    return thread_count() > 1 ? rows / (bands_per_thread * thread_count()) : rows;
  };
  const std::uint64_t tall = rows_of(2 * small_board_cells, 1024);
  const std::uint64_t taller =
      std::min({share(16), rows_of(64 * small_board_cells, 0), std::uint64_t{8192}});
  const std::uint64_t fetched_rows =
      std::max(std::clamp(share(4), rows_of(small_board_cells / 8, 32), tall), taller);
  const std::uint64_t band_bytes = width * bytes_per_column(measures);
  return {whole_strips(fetched_rows), whole_strips(rows_of(small_board_cells, 32)),
          slots_within_budget(band_bytes), band_bytes};
}

}  // namespace minegrid
