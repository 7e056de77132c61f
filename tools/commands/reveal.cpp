#include "minegrid/play/reveal.hpp"

#include <fmt/format.h>

#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/single_input.hpp"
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

/// Writes views as text, or as a stack of int8 arrays.
class ViewWriter {
 public:
  ViewWriter(const Arguments& arguments, const Context& context) : context_(context) {
    if (asks_for_array(arguments.output())) {
      array_.emplace(writing_from(arguments), context);
    } else {
      text_.emplace(arguments.output(), context);
    }
  }

  void write(std::uint64_t number, ConstRowSpan mines, ConstRowSpan opened) {
    if (text_) {
      text_->write(std::exchange(separator_, "\n"));
      return write_view(mines, opened, text_->writer(), {}, context_);
    }
    constexpr ViewSymbols int8{0, static_cast<char>(-1), static_cast<char>(-2), ""};
    array_->write(number, mines.shape(), [&](const WriteBytes& write) {
      write_view(mines, opened, write, int8, context_);
    });
  }

  void finish() { text_ ? text_->commit() : array_->finish(); }

 private:
  const Context& context_;
  std::optional<BoardWriter> array_;
  std::optional<Output> text_;
  std::string_view separator_;
};

int run_reveal(Invocation& invocation) {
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

  ViewWriter output(arguments, invocation.context());
  const RunTotals totals = input.for_each_board([&](RowSource& board) {
    const BitRows mines = input.whole(board);
    const BitRows opened = plays_clicks ? play(mines.span()) : opened_in_file(input);
    output.write(input.file().number(), mines.span(), opened.span());
  });
  if (!unplayed.empty() && !arguments.has("board")) {
    throw InputError(arguments.text("clicks-from"), {},
                     fmt::format("found clicks on board {}, but the last board is {}",
                                 unplayed.begin()->first, totals.boards));
  }
  output.finish();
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
  return {
      "reveal",
      {"[FILE]", 0, 1},
      "Print what the player sees, from a game file's opened cells or after some clicks.",
      {{"Answers for Baekjoon 4396 and UVa 10279", "game.txt"},
       {"After one click", "board.txt --click 3,4"},
       {"An int8 array, with -1 for a shown mine and -2 for a closed cell", "game.txt -o view.npy"},
       {"After a whole solution", "board.txt --clicks-from clicks.csv"}},
      joined({own, reader_options(), general_options()}),
      run_reveal};
}

}  // namespace minegrid::cli
