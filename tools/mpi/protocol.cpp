#include "mpi/protocol.hpp"

#include <algorithm>

#include "minegrid/analysis/analyze.hpp"

namespace minegrid::mpi {

std::vector<Result> work_on(const Job& job, const std::vector<Task>& tasks) {
  std::vector<Result> results;
  auto upcoming = tasks.begin();
  const auto next = [&](Task& task) {
    if (upcoming == tasks.end()) return false;
    task = *upcoming++;
    return true;
  };
  const auto accept = [&](const Task&, Result& result) {
    results.push_back(std::move(result));
    return true;
  };
  Crew().share(job, {next, accept});
  return results;
}

BandSummary scan_and_merge(Channel& channel, const Job& job, const RowSource* board,
                           RowRange rows) {
  const int rank = channel.rank();
  const auto first_row_of = [&](int other) {
    const Wide ranks_before = std::min(other, channel.size());
    return rows.first + static_cast<std::uint64_t>(ranks_before * rows.size() / channel.size());
  };
  BandSummary summary;
  if (board != nullptr) {
    summary = summarize_rows(*board, {first_row_of(rank), first_row_of(rank + 1)}, job.extras());
  }

  for (int step = 1; step < channel.size(); step *= 2) {
    if (rank % (2 * step) != 0) {
      channel.send(rank - step, Topic::summary, encode(summary));
      break;
    }
    if (rank + step >= channel.size()) continue;
    auto below = decode<BandSummary>(channel.receive(rank + step, Topic::summary).bytes);
    // Past a refused band nothing counts: the leader will read on from there in order.
    if (first_row_of(rank) + summary.shape.height == first_row_of(rank + step))
      merge(summary, below);
  }
  return summary;
}

}  // namespace minegrid::mpi
