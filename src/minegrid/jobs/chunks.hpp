// A worker's part in a file of many small boards.
#pragma once

#include "minegrid/run/job.hpp"

namespace minegrid {

PartialResult analyze_chunk(const Job& job, const ChunkTask& chunk);

/// Parses the boards too. It ends before the first that is not as guessed.
PartialResult analyze_chunk(const Job& job, const StridedTask& task);

}  // namespace minegrid
