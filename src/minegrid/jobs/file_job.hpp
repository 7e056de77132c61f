// The job of every board in some files and directories.
#pragma once

#include <memory>

#include "minegrid/jobs/files.hpp"
#include "minegrid/run/job.hpp"

namespace minegrid {

/// `files` and the sink must outlive the job.
std::unique_ptr<Job> file_job(const Files& files, const MeasureSet& measures, Sink& sink,
                              const Context& context);

}  // namespace minegrid
