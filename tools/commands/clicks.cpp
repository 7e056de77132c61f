#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/shared_options.hpp"
#include "minegrid/batch/file_job.hpp"
#include "minegrid/play/click_list.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> style_names() { return {"swea", "kickstart"}; }

int list_solutions(Invocation& invocation) {
  SingleInput input(invocation);
  Output output(invocation.arguments.output());
  output.write(click_list_header);
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    const BitRows mines = input.whole(board);
    write_click_list(input.file().number(), mines.span(), output.writer());
  });
  output.commit();
  return invocation.console.finish_briefly(totals);
}

int run(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  arguments.exclude("list", {"style"});
  if (arguments.has("list")) return list_solutions(invocation);

  // Answers carry no file names, so those of a directory would mean nothing.
  if (arguments.input() != "-" && names_directory(arguments.input())) {
    throw UsageError("clicks takes one file; analyze takes directories");
  }
  using enum ReportOptions::Kind;
  const bool is_swea = arguments.get("style", one_of(style_names())).value_or(0) == 0;
  const FileJobOptions options{{{arguments.input()}},
                               input_from(arguments),
                               {.kind = is_swea ? swea_answers : kickstart_answers},
                               {arguments.output()}};
  invocation.console.expect_input(options.walk, arguments.output());
  return invocation.console.finish_briefly(
      FileJob(options).run(invocation.platform.crew, invocation.console));
}

}  // namespace

Command clicks_command() {
  const std::vector<Option> own = {{.name = "style",
                                    .value = "NAME",
                                    .help = "'#1 5' by default, or 'Case #1: 5'",
                                    .choices = style_names()},
                                   {"list", "", "Write one shortest solution, as CSV"}};
  return {"clicks",
          {"[FILE]", 0, 1},
          "Print the minimum clicks that clear each board, as a judge would.",
          {{"Answers for SWEA 1868", "input.txt"},
           {"Answers for Kick Start", "--style kickstart < input.txt"},
           {"Where to click", "board.txt --list -o clicks.csv"}},
          joined({own, reader_options(), general_options()}),
          run};
}

}  // namespace minegrid::cli
