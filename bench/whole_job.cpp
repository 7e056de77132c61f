// From a board's bytes in memory to its figures, on one thread. opencv.cpp does the same jobs.

#include "boards.hpp"
#include "minegrid/analysis/analyze.hpp"
#include "minegrid/formats/reader.hpp"
#include "support/reference.hpp"

namespace minegrid::bench {
namespace {

void job_minegrid(benchmark::State& state, const char* format, const Extras& extras) {
  const BitRows board = board_for(state);
  const std::string bytes = file_of(board.span(), format);
  const Figures expected = extras.sizes ? known_figures(state) : base_of(known_figures(state));
  measure(state, board.shape().cells(), [&] {
    return analyze(*open_boards(memory_input(bytes), {}, nullptr)->next(), extras) == expected;
  });
}
BENCHMARK_CAPTURE(job_minegrid, text, "fields", Extras())->Apply(at_each_density);
BENCHMARK_CAPTURE(job_minegrid, pbm, "pbm", Extras())->Apply(at_each_density);
BENCHMARK_CAPTURE(job_minegrid, extras, "fields", streamed_extras)->Apply(at_each_density);

void job_flood_fill(benchmark::State& state) {
  const BitRows board = board_for(state);
  const test::Picture picture = test::to_picture(board.span());
  const Figures expected = analyze_whole(board.span());
  measure(state, board.shape().cells(),
          [&] { return test::reference_figures(picture) == expected; });
}
BENCHMARK(job_flood_fill)->Apply(at_each_density);

}  // namespace
}  // namespace minegrid::bench
