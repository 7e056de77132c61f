// `analyze` and `clicks`: the figures of every board in some files and directories.
#pragma once

#include "minegrid/batch/board_file.hpp"
#include "minegrid/batch/crew.hpp"
#include "minegrid/batch/ledger.hpp"
#include "minegrid/batch/walk.hpp"

namespace minegrid {

struct FileJobOptions {
  WalkOptions walk;
  InputOptions input;
  ReportOptions report;
  Destination destination;
};

class FileJob final : public Job {
 public:
  explicit FileJob(FileJobOptions options);

  /// The leader's part. A bad input is reported and counted; Error means the run cannot go on.
  RunTotals run(Crew& crew, Listener& listener) const;

  const Extras& extras() const override { return report_.extras(); }
  Result work(const Task& task) const override;
  std::unique_ptr<RowSource> open(const BoardAddress& address) const override;

 private:
  Piece attempt(const InputFile& file) const;
  void finish(const InputFile& file, const Piece& begun, Crew& crew, Ledger& ledger) const;
  RunSettings settings() const;

  FileJobOptions options_;
  Report report_;
};

}  // namespace minegrid
