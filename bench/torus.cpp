// What --wrap costs: each job from a PBM's bytes in memory, on a plane and on a torus.

#include "boards.hpp"
#include "minegrid/formats/reader.hpp"
#include "support/reference_torus.hpp"

namespace minegrid::bench {
namespace {

void wrap(benchmark::State& state, Topology topology, bool with_sizes) {
  const BitRows board = board_for(state);
  const std::string bytes = file_of(board.span(), "pbm");
  MeasureSet measures(topology);
  if (with_sizes) measures.add("sizes");
  const Figures expected = topology == Topology::torus
                               ? test::torus_figures(test::to_picture(board.span()))
                               : known_figures(state);
  measure(state, board.shape().cells(), [&] {
    const Rows row = analyze(*open_boards(memory_input(bytes), {}, nullptr)->next(), 1, measures);
    const Figures found = figures_of(row[0], {.sizes = with_sizes});
    return base_of(found) == base_of(expected) &&
           (!with_sizes || found.largest_opening == expected.largest_opening);
  });
}
BENCHMARK_CAPTURE(wrap, plane, Topology::plane, false)->Apply(at_each_density);
BENCHMARK_CAPTURE(wrap, torus, Topology::torus, false)->Apply(at_each_density);
BENCHMARK_CAPTURE(wrap, plane_sizes, Topology::plane, true)->Apply(at_each_density);
BENCHMARK_CAPTURE(wrap, torus_sizes, Topology::torus, true)->Apply(at_each_density);

}  // namespace
}  // namespace minegrid::bench
