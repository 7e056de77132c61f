#include "minegrid/batch/crew.hpp"

#include "minegrid/analysis/analyze.hpp"
#include "minegrid/parallel/pipeline.hpp"
#include "minegrid/parallel/threads.hpp"

namespace minegrid {

std::size_t Crew::size() const { return thread_count(); }

void Crew::share(const Job& job, const TaskStages& stages) {
  struct Slot {
    Task task;
    Result result;
  };
  run_pipeline<Slot>({.take = [&](Slot& slot) { return stages.next(slot.task); },
                      .work = [&](Slot& slot) { slot.result = job.work(slot.task); },
                      .retire = [&](Slot& slot) { return stages.accept(slot.task, slot.result); }});
}

BandSummary Crew::scan(const Job& job, const RowSource& board, const BoardAddress& /*address*/,
                       RowRange rows) {
  return summarize_rows(board, rows, job.extras());
}

}  // namespace minegrid
