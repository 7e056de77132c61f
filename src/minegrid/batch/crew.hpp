// Who does the work. One process, the leader, makes tasks and takes their results in order.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "minegrid/batch/tasks.hpp"

namespace minegrid {

/// What a run is about. Every rank builds the same job from the same options.
class Job {
 public:
  virtual ~Job() = default;

  virtual const Extras& extras() const = 0;
  /// Any number of threads may call it at once.
  virtual Result work(const Task& task) const = 0;
  /// Opens a board that the leader has found, for fetching only.
  virtual std::unique_ptr<RowSource> open(const BoardAddress& address) const = 0;
};

struct TaskStages {
  /// Makes the next task, perhaps out of a used one. Returns false when there are no more.
  std::function<bool(Task&)> next;
  /// Takes results in the order of their tasks, and may use the crew. Returns false to stop.
  std::function<bool(const Task&, Result&)> accept;
};

/// This crew is the threads of the calling process. The MPI program's has other ranks too.
class Crew {
 public:
  virtual ~Crew() = default;

  /// The threads that work, over all ranks.
  virtual std::size_t size() const;

  /// Hands tasks to whoever is free, with a bounded number under way.
  virtual void share(const Job& job, const TaskStages& stages);

  /// Everybody scans a part of `rows`; see summarize_rows(). `board` is what `address` opens.
  virtual BandSummary scan(const Job& job, const RowSource& board, const BoardAddress& address,
                           RowRange rows);
};

}  // namespace minegrid
