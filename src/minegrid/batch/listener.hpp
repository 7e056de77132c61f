// How a run tells its caller what happens, since the library never prints.
#pragma once

#include <cstdint>
#include <string>

namespace minegrid {

/// Called by one thread at a time, in the order of the inputs. Messages may hold any bytes.
class Listener {
 public:
  virtual ~Listener() = default;

  virtual void note(const std::string& /*message*/) {}
  virtual void warning(const std::string& /*message*/) {}
  /// An input has failed, and the run goes on.
  virtual void failure(const std::string& /*message*/) {}
  /// From now on, a run that is interrupted can be resumed.
  virtual void journal_begun() {}
  /// This many cells are still to come, where that can be known.
  virtual void expect_cells(double /*cells*/) {}
};

struct RunTotals {
  std::uint64_t boards = 0;
  std::uint64_t files = 0;
  std::uint64_t failed_files = 0;
  std::uint64_t files_passed_over = 0;
  std::uint64_t resumed_boards = 0;  ///< Those whose results came from the journal.
};

}  // namespace minegrid
