#include "minegrid/jobs/convert.hpp"

#include <fmt/format.h>

#include <utility>

#include "minegrid/jobs/board_sieve.hpp"
#include "minegrid/jobs/input_walk.hpp"

namespace minegrid {
namespace {

/// `sieve` is null if boards can be written as they are read.
void convert_file(BoardFile& file, BoardSieve* sieve, BoardWriter& writer,
                  std::uint64_t& boards_written, const Context& context) {
  const auto encode = [&](RowSource& mines, const OpenedCells& opened, const WriteBytes& write) {
    encode_board(writer.encoding(), mines, opened, write, context);
    const Shape shape{mines.width(), mines.height().value()};
    if (is_small(shape)) context.add(&Progress::cells, shape.cells());
    if (writer.has_file_per_board()) file.verify();
  };
  const auto write_board = [&](RowSource& board, const OpenedCells& opened) {
    try {
      writer.write(boards_written + 1, board, [&](RowSource& mines, const WriteBytes& write) {
        encode(mines, opened, write);
      });
    } catch (const DoesNotFit& error) {
      throw InputError(file.path(), {}, fmt::format("board {}: {}", file.number(), error.what()));
    }
    ++boards_written;
  };
  const auto convert_board = [&](RowSource& board) {
    if (sieve != nullptr) return sieve->sift(file, board, std::cref(write_board));
    write_board(board, [&] { return file.reader().opened_cells(); });
  };
  file.for_each_board(convert_board, writer.is_direct());
}

}  // namespace

RunTotals convert(const Files& files, WriteOptions output, const Context& context) {
  output.inputs = ids_of(files.walk.paths);
  refuse_to_replace_input(output.path, output.inputs);
  const bool is_one_file = !names_directory(output.path);
  const bool goes_on = !is_one_file || files.walk.keeps_going;
  InputWalk walk(files.walk, files.input, output.path, context);
  BoardWriter writer(std::move(output), context);
  BoardSieve sieve(files.criteria, context);
  // Half a board must not get into a file that is kept.
  const bool sifts = !files.criteria.empty() || (is_one_file && goes_on);

  RunTotals totals;
  while (const std::optional<InputFile> found = walk.next()) {
    if (walk.pass_if_earlier_result(*found, totals)) continue;
    ++totals.files;
    try {
      if (!found->problem.empty()) throw InputError(found->path, {}, found->problem);
      const InputOptions options = options_for(*found, files.input);
      BoardFile file(found->path, options, context);
      convert_file(file, sifts ? &sieve : nullptr, writer, totals.boards, context);
    } catch (const InputError& error) {
      if (!goes_on) throw;
      context.tell().failure(Problem::of(error));
      ++totals.failed_files;
    }
  }
  sieve.add_to(totals);
  if (is_one_file && totals.boards == 0 && sifts) {
    throw Error(
        fmt::format("no board is left to write: --where left out {}, and {} of {} files failed",
                    totals.rejected_boards, totals.failed_files, totals.files));
  }
  writer.finish();
  walk.add_passed_over(totals);
  return totals;
}

}  // namespace minegrid
