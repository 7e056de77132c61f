#include "minegrid/batch/convert.hpp"

#include <fmt/core.h>

#include <utility>

#include "minegrid/formats/encode.hpp"

namespace minegrid {
namespace {

void convert_file(BoardFile& file, BoardWriter& writer, std::uint64_t& boards_written) {
  const auto encode = [&](RowSource& mines, const WriteBytes& write) {
    encode_board(
        writer.format(), mines, [&] { return file.reader().opened_cells(); }, write);
  };
  while (RowSource* board = file.next()) {
    try {
      writer.write(boards_written + 1, *board, encode);
    } catch (const DoesNotFit& error) {
      throw InputError(file.path(), {}, fmt::format("board {}: {}", file.number(), error.what()));
    }
    ++boards_written;
  }
}

}  // namespace

RunTotals convert(const WalkOptions& inputs, const InputOptions& input, WriteOptions output,
                  Listener& listener) {
  output.inputs = ids_of(inputs.paths);
  refuse_to_replace_input(output.path, output.inputs);
  const bool goes_on = names_directory(output.path);
  Walk walk(inputs, output.path);
  BoardWriter writer(std::move(output));

  RunTotals totals;
  while (const std::optional<InputFile> found = walk.next()) {
    if (walk.is_earlier_result(*found)) {
      ++totals.files_passed_over;
      continue;
    }
    ++totals.files;
    try {
      if (!found->problem.empty()) throw InputError(found->path, {}, found->problem);
      BoardFile file(found->path, input, [&](const std::string& text) { listener.warning(text); });
      convert_file(file, writer, totals.boards);
    } catch (const InputError& error) {
      if (!goes_on) throw;
      listener.failure(error.what());
      ++totals.failed_files;
    }
  }
  writer.finish();
  totals.files_passed_over += walk.passed_over();
  return totals;
}

}  // namespace minegrid
