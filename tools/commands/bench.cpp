#include "cli/values.hpp"
#include "commands/commands.hpp"
#include "commands/shared_options.hpp"
#include "scaling/scaling.hpp"

namespace minegrid::cli {
namespace {

/// 1, 2, 4 and so on, ending with `most`.
std::vector<std::size_t> doubling_up_to(std::size_t most) {
  std::vector<std::size_t> counts;
  for (std::size_t count = 1; count < most; count *= 2) counts.push_back(count);
  counts.push_back(most);
  return counts;
}

int run(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const ScalingOptions options{
      .threads = arguments.get("threads", list_of(thread_number))
                     .value_or(doubling_up_to(invocation.platform.default_threads)),
      .sizes =
          arguments.get("size", list_of(size_value)).value_or(std::vector{Shape{32768, 32768}}),
      .densities = arguments.get("density", parse_densities).value_or(parse_densities("0.156")),
      .repeats = arguments.get("repeats", positive_number).value_or(5)};
  TableOutput output(table_from(arguments), scaling_columns(), invocation.context());
  const RunTotals totals = measure_scaling(options, output, invocation.context());
  output.commit();
  return invocation.console.finish(totals);
}

}  // namespace

Command bench_command() {
  const std::vector<Option> own = {
      {"size", "LIST",
       "Board sizes, as WxH or N; by default 32768. Weak scaling multiplies the height"},
      {"density", "LIST", "Mine densities; by default 0.156"},
      {"repeats", "N", "Timed runs for each row; by default 5"},
      table_option()};
  const Option threads{"threads", "LIST",
                       "Thread counts; by default 1, 2, 4 and so on up to all CPUs", 'j'};
  return {"bench",
          {},
          "Measure strong and weak scaling on this machine, as a table.",
          {{"A table in under a minute", "-o scaling.csv"},
           {"Chosen cases", "--threads 1,2,4,8 --size 16384,65536 --density 0.05,0.206"}},
          joined({own, general_options(threads)}),
          run,
          true};
}

}  // namespace minegrid::cli
