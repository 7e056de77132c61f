// The job of every board in some files and directories.
#pragma once

#include <memory>

#include "minegrid/formats/board_file.hpp"
#include "minegrid/jobs/walk.hpp"
#include "minegrid/run/job.hpp"

namespace minegrid {

/// The options and the sink must outlive the job.
std::unique_ptr<Job> file_job(const WalkOptions& walk, const InputOptions& input,
                              const MeasureSet& measures, Sink& sink, const Context& context);

}  // namespace minegrid
