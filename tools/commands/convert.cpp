#include "minegrid/jobs/convert.hpp"

#include "commands/commands.hpp"
#include "commands/reader_options.hpp"
#include "commands/selection_options.hpp"
#include "commands/shared_options.hpp"

namespace minegrid::cli {
namespace {

int run_convert(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  Files files{walk_from(arguments), input_from(arguments), criteria_from(arguments)};
  files.walk.names_passed_over = arguments.has("verbose");
  invocation.console.expect_input(files.walk, arguments.output());
  return invocation.console.finish(convert(files, writing_from(arguments), invocation.context()));
}

}  // namespace

Command convert_command() {
  return {"convert",
          {"PATH...", 1, Operands::many},
          "Write the boards in these files and directories in another format.",
          {{"A text board at one bit per cell", "board.txt -o board.pbm"},
           {"The boards inside replays, one to a file", "replays/ --to mbf -o boards/"}},
          joined({writer_options(), criteria_options(), walk_options(), reader_options(),
                  general_options()}),
          run_convert};
}

}  // namespace minegrid::cli
