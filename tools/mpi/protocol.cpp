#include "mpi/protocol.hpp"

#include <algorithm>

#include "minegrid/analysis/analyze.hpp"

namespace minegrid::mpi {

BandSummary scan_and_merge(Channel& channel, const Job& job, const RowSource* board,
                           RowRange rows) {
  const int rank = channel.rank();
  const auto first_row_of = [&](int other) {
    const Wide ranks_before = std::min(other, channel.size());
    return rows.first + static_cast<std::uint64_t>(ranks_before * rows.size() / channel.size());
  };
  BandSummary summary;
  if (board != nullptr) {
    summary = summarize_rows(*board, {first_row_of(rank), first_row_of(rank + 1)}, job.measures(),
                             job.context());
  }

  for (int step = 1; step < channel.size(); step *= 2) {
    if (rank % (2 * step) != 0) {
      channel.send(rank - step, Topic::summary, encode(summary.stored()));
      break;
    }
    if (rank + step >= channel.size()) continue;
    BandSummary below(decode<StoredSummary>(channel.receive(rank + step, Topic::summary).bytes),
                      job.measures());
    // Past a refused band nothing counts: the leader will read on from there in order.
    if (first_row_of(rank) + summary.shape().height == first_row_of(rank + step)) {
      summary.merge(below);
    }
  }
  return summary;
}

}  // namespace minegrid::mpi
