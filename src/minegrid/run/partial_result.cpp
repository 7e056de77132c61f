#include "minegrid/run/partial_result.hpp"

#include <algorithm>

namespace minegrid {

void PartialResult::add(const Sink& sink, const Origin& origin, const Rows& rows) {
  const std::size_t count = rows.size();
  if (count == 0) return;
  sink.digest(origin, rows, batch);
  row_count += count;
  for (std::size_t row = 0; row < count; ++row) {
    most_cells = std::max(most_cells, rows[row][width_column].bits * rows[row][height_column].bits);
  }
}

void PartialResult::append(const PartialResult& next) {
  version = next.version;
  reached = next.reached;
  finished = next.finished;
  row_count += next.row_count;
  most_cells = std::max(most_cells, next.most_cells);
  batch.append(next.batch);
  warnings.insert(warnings.end(), next.warnings.begin(), next.warnings.end());
  failure = next.failure;
}

}  // namespace minegrid
