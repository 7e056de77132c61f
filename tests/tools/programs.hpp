// A fixture for running the real programs, as a user's shell would.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace minegrid::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Strings = std::vector<std::string>;

inline const std::string analyze_header =
    "file,board,width,height,mines,zero_cells,openings,lone_numbers,min_clicks,error\n";

/// Two mines, and a zero in each of the other two corners.
inline const std::string corners = "..*\n...\n*..\n";
/// What follows the file's name in its row.
inline const std::string corners_row = ",1,3,3,2,2,2,0,2,\n";

inline Strings split(const std::string& text, char separator) {
  Strings parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

/// What tools/faults.cpp should do.
struct Fault {
  std::string call;
  int at = 1;
  std::string kind;
  std::string value;
  std::string file;
  bool fast_clock = false;

  /// Goes in front of a command.
  std::string prefix() const {
    return fmt::format(
        "env LD_PRELOAD='{}' FAULT_CALL={} FAULT_AT={} FAULT_KIND={} FAULT_VALUE='{}' "
        "FAULT_FILE={} {}",
        MINEGRID_FAULTS, call, at, kind, value, file, fast_clock ? "FAULT_CLOCK=1 " : "");
  }
};

class Programs : public testing::Test, protected Scratch {
 protected:
  /// The standard output of commands that must all succeed.
  std::string out(const std::string& commands) const {
    const Outcome outcome = run("set -e\n" + commands);
    EXPECT_EQ(outcome.status, 0) << commands << '\n' << outcome.err;
    return outcome.out;
  }

  /// Expects a failure with this status, and `cause` in its message.
  Outcome expect_failure(const std::string& command, int status, const std::string& cause) const {
    Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, status) << command << '\n' << outcome.err;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("minegrid: "), HasSubstr(cause))) << command;
    return outcome;
  }

  /// Whether a Fault has happened since the last time of asking.
  bool fired() const { return std::filesystem::remove(path(".fired")); }

  /// What appears on a terminal, without the carriage return that it adds to each line.
  std::string on_terminal(const std::string& commands) const {
    write(".commands", commands);
    return run("TERM=xterm script -qec 'bash .commands' /dev/null | sed 's/\\r$//'").out;
  }

  /// many.txt has more boards than one worker takes. broken.txt has a fault in its 7000th.
  void make_long_files() const {
    out("minegrid generate --level beginner --count 12000 --seed 1 -o many.txt\n"
        "sed '69995s/./?/' many.txt >broken.txt");
  }

  /// Boards for the whole executor. odd.txt is huge.txt with spaces after a late line.
  void make_huge_files() const {
    out("minegrid generate --size 8200 --density 0.1 --seed 2 -o huge.pbm\n"
        "minegrid convert huge.pbm --to grid -o huge.txt\n"
        "sed '7000s/$/  /' huge.txt >odd.txt");
  }
};

}  // namespace minegrid::test
