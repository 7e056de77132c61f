#include "minegrid/play/counts.hpp"

#include <fmt/core.h>

#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/shared_options.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> style_names() { return {"plain", "uva", "atcoder"}; }

Alphabet alphabet_of(char zero, char mine) {
  Alphabet alphabet{};
  for (int count = 0; count <= 8; ++count) alphabet[count] = static_cast<char>(zero + count);
  alphabet[mine_count_code] = mine;
  return alphabet;
}

RunTotals write_array(SingleInput& input, const Arguments& arguments) {
  if (arguments.has("style")) throw UsageError("--style is for text, and the output is .npy");
  BoardWriter writer(writing_from(arguments));
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    writer.write(input.file().number(), board, [](RowSource& mines, const WriteBytes& write) {
      write_counts(mines, alphabet_of(0, static_cast<char>(-1)), "", write);
    });
  });
  writer.finish();
  return totals;
}

RunTotals write_text(SingleInput& input, const Arguments& arguments) {
  const std::string_view style =
      style_names()[arguments.get("style", one_of(style_names())).value_or(0)];
  const Alphabet alphabet = alphabet_of('0', style == "atcoder" ? '#' : '*');
  Output output(arguments.output());
  std::string_view separator;
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    output.write(std::exchange(separator, "\n"));
    if (style == "uva") output.write(fmt::format("Field #{}:\n", input.file().number()));
    write_counts(board, alphabet, "\n", output.writer());
  });
  output.commit();
  return totals;
}

int run(Invocation& invocation) {
  SingleInput input(invocation);
  const Format named = format_of_extension(invocation.arguments.output()).value_or(Format::fields);
  const bool is_array = named == Format::npy;
  if (!is_array && named != Format::fields) {
    throw UsageError(fmt::format("counts writes text or .npy, not {}", name_of(named)));
  }
  return invocation.console.finish_briefly(
      (is_array ? write_array : write_text)(input, invocation.arguments));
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
