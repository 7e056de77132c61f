// Running totals of the work done in this process, for progress displays and benchmarks.
#pragma once

#include <atomic>
#include <cstdint>

namespace minegrid {

/// No result depends on the totals. Add to them per block, not per row.
struct Meter {
  std::atomic<std::uint64_t> cells = 0;
  /// Bytes of input files, as stored, that have been read or will not be needed.
  std::atomic<std::uint64_t> input_bytes = 0;
  /// Thread time spent on work that any number of threads could have shared.
  std::atomic<std::uint64_t> parallel_nanoseconds = 0;
};

inline Meter meter;

}  // namespace minegrid
