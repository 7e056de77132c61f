// The groups of options that several commands have, each beside the function that reads it.
#pragma once

#include <string>
#include <vector>

#include "cli/program.hpp"
#include "minegrid/batch/board_file.hpp"
#include "minegrid/batch/ledger.hpp"
#include "minegrid/formats/writer.hpp"

namespace minegrid::cli {

/// Every command's. `threads` replaces the usual --threads.
std::vector<Option> general_options(
    const Option& threads = {"threads", "N",
                             "Threads to use; by default the CPUs that this process may use", 'j'});

std::vector<Option> reader_options();
InputOptions input_from(const Arguments& arguments);

std::vector<Option> walk_options();
WalkOptions walk_from(const Arguments& arguments);

std::vector<Option> writer_options();
WriteOptions writing_from(const Arguments& arguments);

std::vector<Option> report_options();
ReportOptions report_from(const Arguments& arguments);
Destination destination_from(const Arguments& arguments);

/// Throws Error if the output is a terminal, which bytes of this kind would garble.
void refuse_terminal(const std::string& output, std::string_view kind);

/// The one input of a command, whose warnings go to the console. Throws Error if it is also the
/// output.
class SingleInput {
 public:
  explicit SingleInput(Invocation& invocation);

  /// Visits each board, and returns the totals for the closing summary.
  RunTotals for_each_board(const std::function<void(RowSource&)>& visit);
  BoardFile& file() { return file_; }
  /// A board's rows for work that needs them all in memory. Throws InputError past the limit.
  BitRows whole(RowSource& board) const;

 private:
  InputOptions options_;
  BoardFile file_;
};

}  // namespace minegrid::cli
