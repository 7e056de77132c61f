#include "cli/values.hpp"
#include "commands/check_option.hpp"
#include "commands/commands.hpp"
#include "commands/export_options.hpp"
#include "commands/output_names.hpp"
#include "commands/table_options.hpp"
#include "minegrid/export/answers.hpp"

namespace minegrid::cli {
namespace {

/// In the order of ClicksStyle.
std::vector<std::string_view> answer_styles() { return {"swea", "kickstart"}; }

RunTotals list_solutions(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const TableFormat* table = table_format_for(arguments, output_name(arguments));
  return export_click_lists(files_from(invocation), *table, topology_from(arguments),
                            destination_from(arguments), invocation.context());
}

int answer_clicks(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.has("table"))
    throw UsageError("--table is for --list; analyze writes a table of minimum clicks");
  check_output_name(output_name(arguments), "a judge's answers as text", text_extensions);
  const auto style =
      static_cast<ClicksStyle>(arguments.get("style", one_of(answer_styles())).value_or(0));
  return write_or_check(invocation, files_from(invocation), AnswerLayout::lines,
                        [&](const Files& files, WriteOptions output, const Context& context) {
                          return export_clicks(files, style, topology_from(arguments),
                                               std::move(output), context);
                        });
}

int run_clicks(Invocation& invocation) {
  invocation.arguments.exclude("list", {"style", "check"});
  if (!invocation.arguments.has("list")) return answer_clicks(invocation);
  return finish_export(invocation, list_solutions(invocation));
}

}  // namespace

Command clicks_command() {
  const std::vector<Option> own = {{.name = "style",
                                    .value = "NAME",
                                    .help = "'#1 5' by default, or 'Case #1: 5'",
                                    .choices = answer_styles()},
                                   {"list", "", "Write one shortest solution, as a table"},
                                   table_option(),
                                   wrap_option(),
                                   check_option()};
  return {"clicks",
          optional_paths,
          "Print the minimum clicks (3BV) that clear each board, as a judge would.",
          {{"Answers for SWEA 1868", "input.txt"},
           {"Answers for Kick Start", "--style kickstart < input.txt"},
           {"The answers for a test pack, beside its inputs", "pack --name '{stem}.ans' -o pack/"},
           {"Whether these answers are right", "input.txt --check output.txt"},
           {"Where to click", "board.txt --list -o clicks.csv"}},
          joined({own, export_options()}),
          run_clicks};
}

}  // namespace minegrid::cli
