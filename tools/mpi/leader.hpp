// Rank 0's executor: its own threads and all the other ranks.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "mpi/protocol.hpp"

namespace minegrid::mpi {

class Leader final : public Executor {
 public:
  explicit Leader(Channel& channel) : channel_(channel), unanswered_(channel.size()) {}

  void start(const cli::Command& command, const cli::Arguments& arguments);
  /// Whether an exception has cut a scan short. The other ranks can then only be aborted.
  bool is_scanning() const { return is_scanning_; }
  /// Ends the other ranks. Returns the most bytes that any of them sent.
  std::uint64_t stop();

  std::size_t size() const override { return Executor::size() * channel_.size(); }
  void share(const Job& job, const TaskStages& stages) override;
  BandSummary scan(const Job& job, const RowSource& board, const BoardAddress& address,
                   RowRange rows) override;

 private:
  class Sharing;

  void tell_all(const Order& order);
  void file(const Message& message);
  void await_all_answers();

  Channel& channel_;
  std::vector<int> unanswered_;  // The bundles that each rank holds.
  std::uint64_t next_bundle_ = 0;
  /// Results that have come in, by bundle. share() may be called from within share(), and the inner
  /// call then receives for the outer one too.
  std::map<std::uint64_t, std::vector<TaskResult>> arrived_;
  std::string last_address_;
  bool is_scanning_ = false;
};

}  // namespace minegrid::mpi
