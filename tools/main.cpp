#include "commands/commands.hpp"
#include "minegrid/parallel/threads.hpp"

int main(int argc, char** argv) {
  using namespace minegrid::cli;
  const Program program{
      "minegrid",
      "",
      {analyze_command(), clicks_command(), counts_command(), reveal_command(), regions_command(),
       stress_command(), generate_command(), simulate_command(), convert_command(),
       render_command(), bench_command(), manual_command()}};
  minegrid::Executor threads;
  Platform platform{threads, minegrid::usable_cpus()};
  return run_program(program, {argv + 1, argv + argc}, platform);
}
