#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/series_options.hpp"
#include "commands/shared_options.hpp"
#include "minegrid/jobs/write_series.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> outcome_names() { return {"safe", "lost"}; }

GameOptions game_from(const Arguments& arguments, const Format* format) {
  if (!format->encoding->holds.opened_cells &&
      (arguments.has("opened") || arguments.has("outcome"))) {
    throw UsageError("--opened and --outcome are for --to game and --to games");
  }
  GameOptions game{arguments.get("opened", Decimal::parse).value_or(Decimal::parse("0.5"))};
  if (const auto outcome = arguments.get("outcome", one_of(outcome_names()))) {
    game.outcome = *outcome == 0 ? GameOutcome::safe : GameOutcome::lost;
  }
  return game;
}

WriteOptions series_output_from(const Arguments& arguments) {
  WriteOptions output = writing_from(arguments);
  const std::optional<std::uint64_t> per_file = arguments.get("per-file", positive_number);
  if (per_file && !names_directory(output.path)) {
    throw UsageError("--per-file is for the files of -o DIR/, where DIR ends in a slash");
  }
  output.directory.per_file = per_file.value_or(1);
  output.directory.is_numbered_by_board = !per_file;
  return output;
}

int run_generate(Invocation& invocation) {
  const WriteOptions output = series_output_from(invocation.arguments);
  const GameOptions game = game_from(invocation.arguments, output.format);
  settle_seed(invocation);
  return invocation.console.finish(
      write_series(series_from(invocation.arguments), game, output, invocation.context()));
}

}  // namespace

Command generate_command() {
  const std::vector<Option> game_options = {
      {"opened", "P",
       "In game and games, each cell is opened with this probability; by default 0.5"},
      {.name = "outcome",
       .value = "NAME",
       .help = "Whether a game has no mine opened, or at least one",
       .choices = outcome_names()}};
  const std::vector<Option> directory_options = {
      name_option(), {"per-file", "N", "Boards to each file of -o DIR/; by default 1"}};
  return {"generate",
          {},
          "Write random or worst-case boards.",
          {{"A judge's test set", "--size 60,180,300 --density 0.16,0.25 --seed 1 --to swea"},
           {"A judge's pack of four files",
            "--size 9,30 --mines 10 --count 20 --per-file 10 --name '{n:02}.in' -o pack/"},
           {"A huge board", "--size 65536 --density 0.156 -o huge.pbm"},
           {"Expert boards of low 3BV, one to a file",
            "--level expert --min-clicks 100:130 --count 20 --to mbf -o easy/"}},
          joined({series_options(), writer_options(), directory_options, game_options,
                  general_options()}),
          run_generate};
}

}  // namespace minegrid::cli
