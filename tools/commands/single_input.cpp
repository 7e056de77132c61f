#include "commands/single_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/reader_options.hpp"
#include "minegrid/io/output.hpp"
#include "minegrid/play/board_map.hpp"

namespace minegrid::cli {

SingleInput::SingleInput(Invocation& invocation)
    : options_(input_from(invocation.arguments)),
      file_(invocation.arguments.input(), options_, invocation.context()),
      is_output_direct_(is_direct(invocation.arguments.output())) {
  refuse_to_replace_input(invocation.arguments.output(), ids_of({file_.path()}));
  invocation.console.expect_input({{file_.path()}}, invocation.arguments.output());
}

RunTotals SingleInput::for_each_board(const std::function<void(RowSource&)>& visit) {
  RunTotals totals;
  const auto visit_and_count = [&](RowSource& board) {
    visit(board);
    ++totals.boards;
  };
  file_.for_each_board(visit_and_count, is_output_direct_);
  return totals;
}

BitRows SingleInput::whole(RowSource& board) {
  // Rows are padded, so a narrow board needs far more memory than its cells suggest.
  constexpr std::uint64_t most_rows = 1 << 22;
  const std::uint64_t row_limit = std::min(play_cell_limit / board.width(), most_rows);
  std::optional<BitRows> rows = read_whole(board, row_limit * board.width());
  if (rows && is_output_direct_) file_.verify();
  if (rows) return std::move(*rows);
  throw InputError(
      file_.path(), {},
      fmt::format("board {} is over the limit of {} cells and {} rows for work that needs it whole",
                  file_.number(), play_cell_limit, most_rows));
}

}  // namespace minegrid::cli
