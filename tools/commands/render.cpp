#include "minegrid/render/render.hpp"

#include <fmt/format.h>

#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/single_input.hpp"

namespace minegrid::cli {
namespace {

Window window_value(std::string_view text) {
  if (split(text, ',').size() != 3)
    throw Error(fmt::format("found '{}', expected ROW,COL,WxH", text));
  const std::size_t comma = text.rfind(',');
  return {cell_value(text.substr(0, comma)), size_value(text.substr(comma + 1))};
}

int run_render(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  RenderOptions options{arguments.get("window", window_value), arguments.has("clicks")};
  refuse_terminal(arguments.output(), "PNG");
  if (const BoardList boards = input_from(arguments).boards; !boards.is_all() && !boards.is_one()) {
    throw UsageError("a picture shows one board, so --board takes one number");
  }
  SingleInput input(invocation);
  check_output_name(arguments.output(), "PNG", ".png .dat");
  Output output(arguments.output(), invocation.context());
  RowSource* board = input.file().next();
  const std::optional<RowLayout> layout = input.file().reader().layout();
  options.rows_are_fixed = layout && layout->line_end == RowLayout::LineEnd::none;
  // A picture is drawn once its cells have been read, so no byte of it leaves unverified.
  const WriteBytes write = [&](std::string_view png) {
    input.file().verify(options.window || arguments.has("board") ? Rest::unwanted : Rest::wanted);
    output.write(png);
  };
  std::string note;
  input.file().blaming_damage([&] { note = render(*board, options, write, invocation.context()); },
                              false);
  // After a window, finding out would mean reading the rest of a board that may be huge.
  if (!options.window && input.file().next() != nullptr) note += "; --board chooses another board";
  output.commit();
  invocation.console.note(note);
  return exit_done;
}

}  // namespace

Command render_command() {
  const std::vector<Option> own = {
      {"window", "ROW,COL,WxH", "Show only this part, from its top left cell"},
      {"clicks", "", "Mark the minimum clicks (3BV) of a shortest solution"}};
  return {"render",
          {"[FILE]", 0, 1},
          "Draw a board as PNG: like the game if it is small, as an overview if it is huge.",
          {{"A board and its shortest solution", "board.txt --clicks -o board.png"},
           {"A close look at a huge board", "huge.pbm --window 5000,7000,40x25 -o part.png"}},
          joined({own, reader_options(), general_options()}),
          run_render};
}

}  // namespace minegrid::cli
