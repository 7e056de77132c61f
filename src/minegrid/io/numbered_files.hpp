// A directory that gets a file for each board, as with -o DIR/.
#pragma once

#include <cstdint>
#include <string>

#include "minegrid/base/context.hpp"
#include "minegrid/io/output.hpp"

namespace minegrid {

class NumberedFiles {
 public:
  /// Names are long enough for `highest_number`, so that they sort. `ending` begins with a dot.
  NumberedFiles(std::string directory, std::uint64_t highest_number, std::string ending);

  /// The first call creates the directory if it is missing.
  std::string path_for(std::uint64_t number);
  /// Commits a file at such a path, and counts it.
  void commit(Output& file);
  /// Says how many files were replaced, and how many numbered ones remain from earlier runs.
  void report(Listener& listener) const;

 private:
  std::uint64_t count_numbered_files() const;

  std::string directory_;
  std::size_t digits_;
  std::string ending_;
  bool has_begun_ = false;
  bool is_new_ = false;
  std::uint64_t written_ = 0;
  std::uint64_t replaced_ = 0;
};

}  // namespace minegrid
