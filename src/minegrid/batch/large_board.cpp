#include "minegrid/batch/large_board.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "minegrid/analysis/analyze.hpp"

namespace minegrid {

void run_in_legs(RowRange steps, std::uint64_t step_cells, Journal* journal,
                 const Checkpoint& state, const std::function<bool(RowRange)>& run) {
  using Clock = std::chrono::steady_clock;
  constexpr std::uint64_t first_leg_cells = std::uint64_t{1} << 30;
  constexpr double most_growth = 16;

  const bool journaled = journal != nullptr && state.stamp;
  std::uint64_t leg = journaled ? first_leg_cells / step_cells + 1 : steps.size();
  while (steps.first < steps.end) {
    const auto started = Clock::now();
    const RowRange range{steps.first, steps.first + std::min(leg, steps.size())};
    if (!run(range) || range.end == steps.end) return;
    steps.first = range.end;
    journal->add(state);
    const double growth = std::min(journal->interval() / (Clock::now() - started), most_growth);
    leg = static_cast<std::uint64_t>(static_cast<double>(leg) * growth) + 1;
  }
}

Figures analyze_large(Crew& crew, const Job& job, RowSource& board, const BoardAddress& address,
                      Journal* journal, Checkpoint& state) {
  BandSummary& done = state.top_rows;
  run_in_legs({done.shape.height, fetchable_band_end(board)}, padded_cells({board.width(), 1}),
              journal, state, [&](RowRange rows) {
                BandSummary more = crew.scan(job, board, address, rows);
                merge(done, more);
                return done.shape.height == rows.end;
              });
  // Whatever could not be fetched is read in order.
  return analyze(board, job.extras(), std::exchange(done, {}));
}

}  // namespace minegrid
