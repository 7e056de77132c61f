#include "minegrid/play/counts.hpp"

#include <fmt/format.h>

#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/single_input.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> style_names() { return {"plain", "uva", "atcoder"}; }

RunTotals write_array(SingleInput& input, const Arguments& arguments, const Context& context) {
  if (arguments.has("style")) throw UsageError("--style is for text, and the output is .npy");
  BoardWriter writer(writing_from(arguments), context);
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    writer.write(input.file().number(), board, [&](RowSource& mines, const WriteBytes& write) {
      write_counts(mines, counts_alphabet(0, static_cast<char>(-1)), "", write, context);
    });
  });
  writer.finish();
  return totals;
}

RunTotals write_text(SingleInput& input, const Arguments& arguments, const Context& context) {
  const std::string_view style =
      style_names()[arguments.get("style", one_of(style_names())).value_or(0)];
  const Alphabet alphabet = counts_alphabet('0', style == "atcoder" ? '#' : '*');
  Output output(arguments.output(), context);
  std::string_view separator;
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    output.write(std::exchange(separator, "\n"));
    if (style == "uva") output.write(fmt::format("Field #{}:\n", input.file().number()));
    write_counts(board, alphabet, "\n", output.writer(), context);
  });
  output.commit();
  return totals;
}

int run(Invocation& invocation) {
  SingleInput input(invocation);
  const bool is_array = asks_for_array(invocation.arguments.output());
  return invocation.console.finish_briefly(
      (is_array ? write_array : write_text)(input, invocation.arguments, invocation.context()));
}

}  // namespace

Command counts_command() {
  const std::vector<Option> own = {{.name = "style",
                                    .value = "NAME",
                                    .help = "uva adds 'Field #1:', and atcoder shows mines as #",
                                    .choices = style_names()}};
  return {"counts",
          {"[FILE]", 0, 1},
          "Print each board with every safe cell replaced by its count of neighbouring mines.",
          {{"Answers for UVa 10189", "input.txt --style uva"},
           {"An int8 array, with -1 for mines", "board.pbm -o counts.npy"}},
          joined({own, reader_options(), general_options()}),
          run};
}

}  // namespace minegrid::cli
