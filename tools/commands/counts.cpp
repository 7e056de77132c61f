#include <fmt/format.h>

#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/single_input.hpp"
#include "minegrid/jobs/file_counts.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> count_styles() { return {"plain", "uva", "atcoder"}; }

RunTotals write_array(SingleInput& input, const Arguments& arguments, const Context& context) {
  if (arguments.has("style")) throw UsageError("--style is for text, and the output is .npy");
  BoardWriter writer(writing_from(arguments), context);
  const Alphabet alphabet = counts_alphabet(0, static_cast<char>(-1));
  const auto counted = [&](std::uint64_t number, Shape shape, std::string_view bytes) {
    writer.write(number, shape, [&](const WriteBytes& write) { write(bytes); });
  };
  const auto uncounted = [&](std::uint64_t number, RowSource& board) {
    writer.write(number, board, [&](RowSource& mines, const WriteBytes& write) {
      write_counts(mines, alphabet, "", write, context);
    });
  };
  const std::uint64_t boards = count_file(
      input.file(), alphabet, "", {counted, uncounted, is_direct(arguments.output())}, context);
  writer.finish();
  return {.boards = boards};
}

RunTotals write_text(SingleInput& input, const Arguments& arguments, const Context& context) {
  const std::string_view style =
      count_styles()[arguments.get("style", one_of(count_styles())).value_or(0)];
  const Alphabet alphabet = counts_alphabet('0', style == "atcoder" ? '#' : '*');
  Output output(arguments.output(), context);
  auto begin_board = [&, is_first = true](std::uint64_t number) mutable {
    if (!std::exchange(is_first, false)) output.write("\n");
    if (style == "uva") output.write(fmt::format("Field #{}:\n", number));
  };
  const auto counted = [&](std::uint64_t number, Shape, std::string_view bytes) {
    begin_board(number);
    output.write(bytes);
  };
  const auto uncounted = [&](std::uint64_t number, RowSource& board) {
    begin_board(number);
    write_counts(board, alphabet, "\n", output.writer(), context);
  };
  const std::uint64_t boards = count_file(
      input.file(), alphabet, "\n", {counted, uncounted, is_direct(arguments.output())}, context);
  output.commit();
  return {.boards = boards};
}

int run_counts(Invocation& invocation) {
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
                                    .choices = count_styles()}};
  return {"counts",
          {"[FILE]", 0, 1},
          "Print each board with every safe cell replaced by its count of neighbouring mines.",
          {{"Answers for UVa 10189", "input.txt --style uva"},
           {"An int8 array, with -1 for mines", "board.pbm -o counts.npy"}},
          joined({own, reader_options(), general_options()}),
          run_counts};
}

}  // namespace minegrid::cli
