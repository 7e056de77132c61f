// `bench`: how the time to generate and analyse a board follows the number of threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "minegrid/base/context.hpp"
#include "minegrid/generate/decimal.hpp"
#include "minegrid/grid/shape.hpp"
#include "minegrid/table/table_output.hpp"

namespace minegrid::cli {

struct ScalingOptions {
  std::vector<std::size_t> threads;
  std::vector<Shape> sizes;
  std::vector<Decimal> densities;
  std::uint64_t repeats = 1;
};

ColumnNames scaling_columns();

/// Writes the rows of strong scaling (one board) and weak scaling (its height times the threads),
/// both against one thread. It sets the process's thread limit, so nothing else may be running.
/// Throws Error if two runs on one board disagree.
RunTotals measure_scaling(const ScalingOptions& options, TableOutput& table,
                          const Context& context);

}  // namespace minegrid::cli
