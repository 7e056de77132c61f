#include "minegrid/play/reveal.hpp"

#include <fmt/core.h>

#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/shared_options.hpp"
#include "minegrid/play/click_list.hpp"

namespace minegrid::cli {
namespace {

using ClickList = std::map<std::uint64_t, std::vector<Cell>>;

ClickList list_from(const Arguments& arguments) {
  if (!arguments.has("clicks-from")) return {};
  const std::string path = arguments.text("clicks-from");
  if (path == "-" && arguments.input() == "-")
    throw UsageError("standard input can be read only once");
  refuse_to_replace_input(arguments.output(), ids_of({path}));
  return read_click_list(path);
}

BitRows opened_in_file(SingleInput& input) {
  if (RowSource* opened = input.file().reader().opened_cells()) return input.whole(*opened);
  throw InputError(input.file().path(), {},
                   "found no grid of opened cells; give a game file, --click or --clicks-from");
}

int run(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const bool plays_clicks = arguments.has("click") || arguments.has("clicks-from");
  std::vector<Cell> on_every_board;
  for (const std::string& cell : arguments.all("click")) {
    on_every_board.push_back(Arguments::parsed("click", cell, cell_value));
  }
  SingleInput input(invocation);
  ClickList unplayed = list_from(arguments);
  const auto play = [&](ConstRowSpan mines) {
    std::vector<Cell> clicks = std::move(unplayed[input.file().number()]);
    unplayed.erase(input.file().number());
    clicks.insert(clicks.end(), on_every_board.begin(), on_every_board.end());
    return opened_by_clicks(mines, clicks);
  };

  Output output(arguments.output());
  std::string_view separator;
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    const BitRows mines = input.whole(board);
    const BitRows opened = plays_clicks ? play(mines.span()) : opened_in_file(input);
    output.write(std::exchange(separator, "\n"));
    write_view(mines.span(), opened.span(), output.writer());
  });
  if (!unplayed.empty() && !arguments.has("board")) {
    throw InputError(arguments.text("clicks-from"), {},
                     fmt::format("found clicks on board {}, but the last board is {}",
                                 unplayed.begin()->first, totals.boards));
  }
  output.commit();
  return invocation.console.finish_briefly(totals);
}

}  // namespace

Command reveal_command() {
  const std::vector<Option> own = {
      {.name = "click",
       .value = "ROW,COL",
       .help = "Click here on every board; a zero opens its whole opening. Repeatable",
       .repeats = true},
      {"clicks-from", "FILE", "Play a list that 'clicks --list' wrote"}};
  return {"reveal",
          {"[FILE]", 0, 1},
          "Print what the player sees, from a game file's opened cells or after some clicks.",
          {{"Answers for Baekjoon 4396 and UVa 10279", "game.txt"},
           {"After one click", "board.txt --click 3,4"},
           {"After a whole solution", "board.txt --clicks-from clicks.csv"}},
          joined({own, reader_options(), general_options()}),
          run};
}

}  // namespace minegrid::cli
