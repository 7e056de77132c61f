#include "commands/commands.hpp"
#include "commands/shared_options.hpp"
#include "minegrid/batch/file_job.hpp"

namespace minegrid::cli {
namespace {

FileJobOptions options_from(const Arguments& arguments) {
  return {walk_from(arguments), input_from(arguments), report_from(arguments),
          destination_from(arguments)};
}

int run(Invocation& invocation) {
  const FileJobOptions options = options_from(invocation.arguments);
  const FileJob job(options);
  invocation.platform.announce(invocation.command, invocation.arguments);
  invocation.console.expect_input(options.walk, options.destination.path);
  return invocation.console.finish(job.run(invocation.platform.crew, invocation.console));
}

}  // namespace

std::unique_ptr<Job> analyze_job(const Arguments& arguments) {
  return std::make_unique<FileJob>(options_from(arguments));
}

Command analyze_command() {
  return {"analyze",
          {"PATH...", 1, Operands::many},
          "Write one CSV row for each board in these files and directories.",
          {{"Every board under a directory", "boards/ -o results.csv"},
           {"A folder of replays, with players' figures", "replays/ --with islands,zini"},
           {"Averages for each board size", "boards/ --summary"}},
          joined({report_options(), walk_options(), reader_options(), general_options()}),
          run};
}

}  // namespace minegrid::cli
