// Keeps a flood of like warnings off the terminal.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace minegrid::cli {

class WarningCounts {
 public:
  /// Counts a warning with this cause, and says whether it is among the first few of its kind.
  bool should_show(const std::string& cause);

  /// A line for each kind of which some were not shown. The counts start again.
  std::vector<std::string> take_unshown();

 private:
  struct Kind {
    std::uint64_t count = 0;
    std::string example;
  };

  std::map<std::string, Kind> kinds_;
};

}  // namespace minegrid::cli
