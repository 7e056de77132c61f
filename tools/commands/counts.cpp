#include "cli/values.hpp"
#include "commands/check_option.hpp"
#include "commands/commands.hpp"
#include "commands/export_options.hpp"
#include "commands/output_names.hpp"
#include "commands/table_options.hpp"
#include "minegrid/export/answers.hpp"

namespace minegrid::cli {
namespace {

/// In the order of CountsStyle.
std::vector<std::string_view> count_styles() { return {"plain", "uva", "atcoder"}; }

CountsStyle counts_style_from(const Arguments& arguments) {
  if (!asks_for_array(arguments)) {
    return static_cast<CountsStyle>(arguments.get("style", one_of(count_styles())).value_or(0));
  }
  if (arguments.has("style")) throw UsageError("--style is for text, and the output is .npy");
  return CountsStyle::array;
}

int run_counts(Invocation& invocation) {
  const CountsStyle style = counts_style_from(invocation.arguments);
  const Topology topology = topology_from(invocation.arguments);
  return write_or_check(
      invocation, files_from(invocation),
      style == CountsStyle::uva ? AnswerLayout::titled_grids : AnswerLayout::grids,
      [&](const Files& files, WriteOptions output, const Context& context) {
        return export_counts(files, style, topology, std::move(output), context);
      });
}

}  // namespace

Command counts_command() {
  const std::vector<Option> own = {{.name = "style",
                                    .value = "NAME",
                                    .help = "uva adds 'Field #1:', and atcoder shows mines as #",
                                    .choices = count_styles()},
                                   wrap_option(),
                                   check_option()};
  return {"counts",
          optional_paths,
          "Print each board with every safe cell replaced by its count of neighbouring mines.",
          {{"Answers for UVa 10189", "input.txt --style uva"},
           {"An int8 array, with -1 for mines", "board.pbm -o counts.npy"},
           {"A file of answers for each input", "pack --style uva -o answers/"}},
          joined({own, export_options()}),
          run_counts};
}

}  // namespace minegrid::cli
