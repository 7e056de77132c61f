#include "commands/commands.hpp"
#include "commands/series_options.hpp"
#include "commands/shared_options.hpp"
#include "minegrid/batch/series_job.hpp"

namespace minegrid::cli {
namespace {

int run(Invocation& invocation) {
  const ReportOptions report = report_from(invocation.arguments);
  const Destination destination = destination_from(invocation.arguments);
  settle_seed(invocation,
              destination.resume ? Journal::stored_seed(destination.path) : std::nullopt);
  const SeriesJob job(series_from(invocation.arguments), report);
  invocation.platform.announce(invocation.command, invocation.arguments);
  return invocation.console.finish(
      job.run(destination, invocation.platform.crew, invocation.console));
}

}  // namespace

std::unique_ptr<Job> simulate_job(const Arguments& arguments) {
  return std::make_unique<SeriesJob>(series_from(arguments), report_from(arguments));
}

Command simulate_command() {
  return {"simulate",
          {},
          "Analyse the boards that generate would write, without storing them.",
          {{"The clicks that a million expert boards need",
            "--level expert --count 1e6 --histogram min_clicks"},
           {"One board of 10^10 cells", "--size 100000 --density 0.156 --seed 1"},
           {"A sweep over densities",
            "--size 1024 --density 0.09:0.1:0.001 --count 100 --with sizes --summary"}},
          joined({series_options(), report_options(), general_options()}),
          run};
}

}  // namespace minegrid::cli
