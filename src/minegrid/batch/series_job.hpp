// `simulate`: the figures of generated boards, with no file and no text in between.
#pragma once

#include <functional>
#include <span>

#include "minegrid/batch/crew.hpp"
#include "minegrid/batch/ledger.hpp"
#include "minegrid/batch/series.hpp"

namespace minegrid {

class SeriesJob final : public Job {
 public:
  SeriesJob(Series series, const ReportOptions& report);

  /// The leader's part.
  RunTotals run(const Destination& destination, Crew& crew, Listener& listener) const;

  /// Told of each task's boards that are kept, and of where the search then stands.
  using Found =
      std::function<void(std::uint64_t combination, std::span<const Match>, const Cursor&)>;

  /// Finds the boards that pass the series' filter, in order. Throws Error if the tries run out.
  void search(Crew& crew, const Found& found, ResumePoint from = {},
              Journal* journal = nullptr) const;

  const Extras& extras() const override { return report_.extras(); }
  Result work(const Task& task) const override;
  std::unique_ptr<RowSource> open(const BoardAddress& address) const override;

 private:
  void run_unfiltered(Crew& crew, ResumePoint from,
                      const std::function<void(Piece&, const Cursor&)>& record,
                      Journal* journal) const;
  bool is_shared(const SeriesTask& task) const;
  /// The result of a task whose boards `figures_of` analyses.
  template <class FiguresOf>
  Result gather(const SeriesTask& task, FiguresOf figures_of) const;
  /// What a worker left to the leader: a board for the whole crew.
  Result analyze_shared(const SeriesTask& task, Crew& crew, Journal* journal,
                        Checkpoint resumed) const;
  Origin origin_of(std::uint64_t combination) const;

  Series series_;
  ReportOptions report_options_;
  Report report_;
};

}  // namespace minegrid
