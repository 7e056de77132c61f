#include "minegrid/jobs/convert.hpp"

#include <fmt/format.h>

#include <utility>

#include "minegrid/jobs/input_walk.hpp"

namespace minegrid {
namespace {

void convert_file(BoardFile& file, BoardWriter& writer, std::uint64_t& boards_written,
                  const Context& context) {
  const auto encode = [&](RowSource& mines, const WriteBytes& write) {
    encode_board(
        writer.encoding(), mines, [&] { return file.reader().opened_cells(); }, write, context);
    const Shape shape{mines.width(), mines.height().value()};
    if (is_small(shape)) context.add(&Progress::cells, shape.cells());
    if (writer.has_file_per_board()) file.verify();
  };
  const auto convert_board = [&](RowSource& board) {
    try {
      writer.write(boards_written + 1, board, encode);
    } catch (const DoesNotFit& error) {
      throw InputError(file.path(), {}, fmt::format("board {}: {}", file.number(), error.what()));
    }
    ++boards_written;
  };
  file.for_each_board(convert_board, writer.is_direct());
}

}  // namespace

RunTotals convert(const WalkOptions& inputs, const InputOptions& input, WriteOptions output,
                  const Context& context) {
  output.inputs = ids_of(inputs.paths);
  refuse_to_replace_input(output.path, output.inputs);
  const bool goes_on = names_directory(output.path);
  InputWalk walk(inputs, input, output.path, context);
  BoardWriter writer(std::move(output), context);

  RunTotals totals;
  while (const std::optional<InputFile> found = walk.next()) {
    if (walk.pass_if_earlier_result(*found, totals)) continue;
    ++totals.files;
    try {
      if (!found->problem.empty()) throw InputError(found->path, {}, found->problem);
      const InputOptions options = options_for(*found, input);
      BoardFile file(found->path, options, context);
      convert_file(file, writer, totals.boards, context);
    } catch (const InputError& error) {
      if (!goes_on) throw;
      context.tell().failure(Problem::of(error));
      ++totals.failed_files;
    }
  }
  writer.finish();
  walk.add_passed_over(totals);
  return totals;
}

}  // namespace minegrid
