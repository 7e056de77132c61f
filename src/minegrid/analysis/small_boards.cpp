#include "minegrid/analysis/small_boards.hpp"

#include "minegrid/analysis/band_summary.hpp"
#include "minegrid/base/borrowed.hpp"

namespace minegrid {
namespace {

struct Workspace {
  BandScanner scanner;
  BandSummary summary;
  BitRows generated;

  void analyze(ConstRowSpan mines, std::uint64_t number, const MeasureSet& measures, Rows& rows) {
    const MemorySource source(mines);
    scanner.scan(Band(source), measures, summary);
    summary.report(number, rows);
  }
};

}  // namespace

void analyze_small_boards(const SmallBoards& boards, const MeasureSet& measures, Rows& rows) {
  const Borrowed<Workspace> workspace;
  const auto [width, height] = boards.shape;
  for (std::size_t i = 0; i < boards.count; ++i) {
    const ConstRowSpan mines(boards.words + i * row_words(width) * height, width, height);
    workspace->analyze(mines, boards.first_number + i, measures, rows);
  }
}

void analyze_small_boards(const Generator& generator, std::uint64_t first, std::size_t count,
                          const MeasureSet& measures, Rows& rows) {
  const Borrowed<Workspace> workspace;
  BitRows& mines = workspace->generated;
  mines.reshape(generator.recipe().shape.width, generator.recipe().shape.height);
  for (std::uint64_t number = first; number < first + count; ++number) {
    generator.fill(number, mines.span());
    workspace->analyze(mines.span(), number, measures, rows);
  }
}

}  // namespace minegrid
