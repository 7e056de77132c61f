// The zeros in the largest opening, and whether some opening touches two opposite edges. The
// union-find that counts the openings tracks both on request, so nothing is kept here.

#include "minegrid/measures/measure.hpp"

namespace minegrid {
namespace {

struct Sizes {
  using Scanner = ScannerOf<Sizes>;

  void merge(const Sizes& /*below*/) {}

  void report(const Basics& board, Rows& row) const {
    row.add(board.openings.records.largest);
    row.add(board.openings.spans_top_bottom() ? 1 : 0);
    row.add(board.openings.records.spans_left_right ? 1 : 0);
  }
};

auto fields(Is<Sizes> auto& /*sizes*/) { return std::tie(); }

constexpr auto columns =
    std::to_array<Column>({{"largest_opening"}, {"spans_top_bottom"}, {"spans_left_right"}});

}  // namespace

extern const Measure sizes_measure{.name = "sizes",
                                   .columns = columns,
                                   .parts = parts_of<Sizes>(),
                                   .is_in_all = true,
                                   .needs_opening_sizes = true,
                                   .bytes_per_column = 72};

}  // namespace minegrid
