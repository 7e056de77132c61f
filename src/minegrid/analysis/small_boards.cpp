// Planes that only need the basic columns go through the lanes, 64 at a time. All others, and those
// that the lanes leave unproven, are scanned one by one as a single band.
#include "minegrid/analysis/small_boards.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "minegrid/analysis/band_summary.hpp"
#include "minegrid/base/borrowed.hpp"
#include "minegrid/lanes/lane_scanner.hpp"

namespace minegrid {
namespace {

bool takes_lanes(Shape shape, std::size_t boards, const MeasureSet& measures) {
  return measures == MeasureSet() && suits_lanes(shape, boards);
}

/// Adds the rows of some lanes' boards. The board in lane 0 has the number `first`.
void add_proven_rows(const LaneFigures& found, Shape shape, std::uint64_t first, RowRange lanes,
                     Rows& rows) {
  Value* next = rows.add_rows(lanes.size()).data();
  for (std::size_t i = lanes.first; i < lanes.end; ++i) {
    const std::array<std::uint64_t, basic_columns.size()> wholes = {
        first + i,
        shape.width,
        shape.height,
        found.mines[i],
        found.zero_cells[i],
        found.openings[i],
        found.lone_numbers[i],
        found.openings[i] + found.lone_numbers[i]};
    for (const std::uint64_t whole : wholes) *next++ = {whole, Type::whole};
  }
}

class Workspace {
 public:
  /// Up to lane_boards boards that lie one under another.
  void analyze_stack(ConstRowSpan stack, Shape shape, std::uint64_t first,
                     const MeasureSet& measures, Rows& rows) {
    const std::size_t count = stack.height() / shape.height;
    if (takes_lanes(shape, count, measures)) {
      lanes_.start(shape);
      lanes_.add(stack);
      return analyze_lanes(first, rows);
    }
    for (std::size_t i = 0; i < count; ++i) {
      analyze_alone(stack.rows(i * shape.height, shape.height), first + i, measures, rows);
    }
  }

  /// Up to lane_boards boards of a generator.
  void analyze_generated(const Generator& generator, std::uint64_t first, std::size_t count,
                         const MeasureSet& measures, Rows& rows) {
    const Shape shape = generator.recipe().shape;
    if (!generator.makes_strings() || !takes_lanes(shape, count, measures)) {
      generated_.reshape(shape.width, shape.height * count);
      generator.fill(first, generated_.span());
      return analyze_stack(generated_.span(), shape, first, measures, rows);
    }
    CellStrings strings;
    for (lanes_.start(shape); lanes_.count() < count; lanes_.add(strings)) {
      const std::size_t done = lanes_.count();
      generator.fill(first + done, std::min(count - done, CellStrings::max_boards), strings);
    }
    analyze_lanes(first, rows);
  }

 private:
  void analyze_alone(ConstRowSpan mines, std::uint64_t number, const MeasureSet& measures,
                     Rows& rows) {
    const MemorySource source(mines);
    scanner_.scan(Band(source), measures, summary_);
    summary_.complete();
    summary_.report(number, rows);
  }

  void analyze_lanes(std::uint64_t first, Rows& rows) {
    const LaneFigures& found = lane_scanner_.scan(lanes_);
    const Shape shape = lanes_.shape();
    for (std::size_t board = 0; board < lanes_.count(); ++board) {
      const std::size_t unproven = board + std::countr_zero(found.unproven >> board);
      const std::size_t end = std::min(unproven, lanes_.count());
      add_proven_rows(found, shape, first, {board, end}, rows);
      board = end;
      if (board == lanes_.count()) return;
      unproven_.reshape(shape.width, shape.height);
      lanes_.copy_board(board, unproven_.span());
      analyze_alone(unproven_.span(), first + board, {}, rows);
    }
  }

  BandScanner scanner_;
  BandSummary summary_;
  LaneBoards lanes_;
  LaneScanner lane_scanner_;
  BitRows generated_;
  BitRows unproven_;
};

}  // namespace

void analyze_small_boards(const SmallBoards& boards, const MeasureSet& measures, Rows& rows) {
  const Borrowed<Workspace> workspace;
  const auto [width, height] = boards.shape;
  const ConstRowSpan all(boards.words, width, height * boards.count);
  for (std::size_t done = 0; done < boards.count; done += lane_boards) {
    const std::size_t count = std::min(boards.count - done, lane_boards);
    workspace->analyze_stack(all.rows(done * height, count * height), boards.shape,
                             boards.first_number + done, measures, rows);
  }
}

void analyze_small_boards(const Generator& generator, std::uint64_t first, std::size_t count,
                          const MeasureSet& measures, Rows& rows) {
  const Borrowed<Workspace> workspace;
  // Together, the boards in hand are no larger than one small board may be.
  const std::size_t step = std::clamp<std::size_t>(
      small_board_cells / padded_cells(generator.recipe().shape), 1, lane_boards);
  for (std::size_t done = 0; done < count; done += step) {
    workspace->analyze_generated(generator, first + done, std::min(count - done, step), measures,
                                 rows);
  }
}

}  // namespace minegrid
