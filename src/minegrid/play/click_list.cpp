#include "minegrid/play/click_list.hpp"

#include "minegrid/base/borrowed.hpp"
#include "minegrid/play/solution.hpp"

namespace minegrid {

void list_clicks(std::uint64_t board_number, ConstRowSpan mines,
                 const std::function<void(const Rows&)>& use, Topology topology) {
  constexpr std::size_t block_rows = 1 << 10;
  constexpr std::size_t column_count = 4;
  const Borrowed<Rows> block;
  Rows& rows = *block;
  rows.reset(column_count);
  const auto add_click = [&](Cell cell, ClickKind kind) {
    rows.add(board_number);
    rows.add(cell.row + 1);
    rows.add(cell.column + 1);
    rows.add_text(kind == ClickKind::opening ? "opening" : "number");
    if (rows.size() < block_rows) return;
    use(rows);
    rows.reset(column_count);
  };
  shortest_solution(mines, add_click, topology);
  if (rows.size() > 0) use(rows);
}

}  // namespace minegrid
