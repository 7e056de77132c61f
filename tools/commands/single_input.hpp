// For the commands that take one file.
#pragma once

#include <functional>

#include "cli/program.hpp"
#include "minegrid/formats/board_file.hpp"

namespace minegrid::cli {

/// The one input of a command, whose warnings go to the console. Throws Error if it is also the
/// output.
class SingleInput {
 public:
  explicit SingleInput(Invocation& invocation);

  /// Visits each board, and returns the totals for the closing summary.
  RunTotals for_each_board(const std::function<void(RowSource&)>& visit);
  BoardFile& file() { return file_; }
  /// A board's rows for work that needs them all in memory. Throws InputError past the limit.
  BitRows whole(RowSource& board);

 private:
  InputOptions options_;
  BoardFile file_;
  bool is_output_direct_;
};

}  // namespace minegrid::cli
