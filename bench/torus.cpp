// What --wrap costs: each job from a PBM's bytes in memory, on a plane and on a torus.

#include <algorithm>

#include "boards.hpp"
#include "minegrid/formats/reader.hpp"
#include "support/picture.hpp"

namespace minegrid::bench {
namespace {

/// The same torus, cut open at another row and column.
BitRows rolled(ConstRowSpan board) {
  test::Picture picture = test::to_picture(board);
  std::rotate(picture.begin(), picture.begin() + std::ssize(picture) / 3, picture.end());
  for (std::string& row : picture)
    std::rotate(row.begin(), row.begin() + std::ssize(row) / 3, row.end());
  return test::to_bits(picture);
}

void wrap(benchmark::State& state, Topology topology, bool with_sizes) {
  const BitRows board = board_for(state);
  const std::string bytes = file_of(board.span(), "pbm");
  MeasureSet measures(topology);
  if (with_sizes) measures.add("sizes");
  const auto figures = [&](RowSource& source) {
    return figures_of(analyze(source, 1, measures)[0], {.sizes = with_sizes});
  };
  const BitRows same = topology == Topology::torus ? rolled(board.span()) : board;
  MemorySource in_memory(same.span());
  const Figures expected = figures(in_memory);
  measure(state, board.shape().cells(), [&] {
    return figures(*open_boards(memory_input(bytes), {}, nullptr)->next()) == expected;
  });
}
BENCHMARK_CAPTURE(wrap, plane, Topology::plane, false)->Apply(at_each_density);
BENCHMARK_CAPTURE(wrap, torus, Topology::torus, false)->Apply(at_each_density);
BENCHMARK_CAPTURE(wrap, plane_sizes, Topology::plane, true)->Apply(at_each_density);
BENCHMARK_CAPTURE(wrap, torus_sizes, Topology::torus, true)->Apply(at_each_density);

}  // namespace
}  // namespace minegrid::bench
