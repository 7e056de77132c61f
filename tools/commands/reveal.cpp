#include "commands/check_option.hpp"
#include "commands/commands.hpp"
#include "commands/export_options.hpp"
#include "commands/output_names.hpp"
#include "commands/table_options.hpp"
#include "minegrid/export/answers.hpp"

namespace minegrid::cli {
namespace {

int run_reveal(Invocation& invocation) {
  const ViewStyle style = asks_for_array(invocation.arguments) ? ViewStyle::array : ViewStyle::text;
  const Topology topology = topology_from(invocation.arguments);
  const Files files = files_from(invocation);
  const Moves moves = moves_from(invocation, files);
  return write_or_check(invocation, files, AnswerLayout::grids,
                        [&](const Files& games, WriteOptions output, const Context& context) {
                          return export_views(games, moves, style, topology, std::move(output),
                                              context);
                        });
}

}  // namespace

Command reveal_command() {
  return {"reveal",
          optional_paths,
          "Print what the player sees, from a game file's opened cells or after some clicks.",
          {{"Answers for Baekjoon 4396 and UVa 10279", "game.txt"},
           {"After one click", "board.txt --click 3,4"},
           {"A training set in int8, with -1 for a shown mine and -2 for a closed cell",
            "boards.npy --random-clicks 1:20 --seed 1 -o views.npy"},
           {"After a whole solution", "board.txt --clicks-from clicks.csv"}},
          joined({move_options(), {wrap_option(), check_option()}, export_options()}),
          run_reveal};
}

}  // namespace minegrid::cli
