#include "minegrid/play/click_list.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "minegrid/play/solution.hpp"

namespace minegrid {

void write_click_list(std::uint64_t board_number, ConstRowSpan mines, const WriteBytes& write) {
  constexpr std::size_t block_bytes = 1 << 16;
  fmt::memory_buffer lines;
  const auto flush = [&] {
    if (lines.size() > 0) write({lines.data(), lines.size()});
    lines.clear();
  };
  shortest_solution(mines, [&](Cell cell, ClickKind kind) {
    const std::string_view name = kind == ClickKind::opening ? "opening" : "number";
    fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{},{},{}\n"), board_number, cell.row + 1,
                   cell.column + 1, name);
    if (lines.size() >= block_bytes) flush();
  });
  flush();
}

}  // namespace minegrid
