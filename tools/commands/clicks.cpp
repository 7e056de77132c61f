#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/single_input.hpp"
#include "minegrid/play/click_list.hpp"
#include "minegrid/sinks/answers_sink.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> answer_styles() { return {"swea", "kickstart"}; }

int list_solutions(Invocation& invocation) {
  SingleInput input(invocation);
  TableOutput output(table_from(invocation.arguments), click_list_columns(), invocation.context());
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    const BitRows mines = input.whole(board);
    write_click_list(input.file().number(), mines.span(), output);
  });
  output.commit();
  return invocation.console.finish_briefly(totals);
}

int run_clicks(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  arguments.exclude("list", {"style"});
  if (arguments.has("list")) return list_solutions(invocation);

  // Answers carry no file names, so those of a directory would mean nothing.
  if (arguments.input() != "-" && names_directory(arguments.input())) {
    throw UsageError("clicks takes one file; analyze takes directories");
  }
  if (arguments.has("table"))
    throw UsageError("--table is for --list; analyze writes a table of minimum clicks");
  check_output_name(arguments.output(), "a judge's answers as text", text_extensions);
  const bool is_swea = arguments.get("style", one_of(answer_styles())).value_or(0) == 0;
  RunRequest request{.source = Files{{{arguments.input()}}, input_from(arguments)},
                     .sink = answers_sink(arguments.output(),
                                          is_swea ? AnswerStyle::swea : AnswerStyle::kickstart)};
  return invocation.console.finish_briefly(run_request(request, invocation));
}

}  // namespace

Command clicks_command() {
  const std::vector<Option> own = {{.name = "style",
                                    .value = "NAME",
                                    .help = "'#1 5' by default, or 'Case #1: 5'",
                                    .choices = answer_styles()},
                                   {"list", "", "Write one shortest solution, as a table"},
                                   table_option()};
  return {"clicks",
          {"[FILE]", 0, 1},
          "Print the minimum clicks (3BV) that clear each board, as a judge would.",
          {{"Answers for SWEA 1868", "input.txt"},
           {"Answers for Kick Start", "--style kickstart < input.txt"},
           {"Where to click", "board.txt --list -o clicks.csv"}},
          joined({own, reader_options(), general_options()}),
          run_clicks};
}

}  // namespace minegrid::cli
