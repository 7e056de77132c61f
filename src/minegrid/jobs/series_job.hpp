// The job of generated boards, with no file and no text in between.
#pragma once

#include <memory>

#include "minegrid/jobs/series.hpp"
#include "minegrid/run/job.hpp"

namespace minegrid {

/// The series and the sink must outlive the job. Throws Error if the series cannot be made.
std::unique_ptr<Job> series_job(const Series& series, const MeasureSet& measures, Sink& sink,
                                const Context& context);

}  // namespace minegrid
