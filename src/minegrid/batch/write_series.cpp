#include "minegrid/batch/write_series.hpp"

#include <utility>

#include "minegrid/batch/series_job.hpp"
#include "minegrid/grid/meter.hpp"
#include "minegrid/parallel/pipeline.hpp"

namespace minegrid {
namespace {

class SeriesWriter {
 public:
  SeriesWriter(const Series& series, const GameOptions& game, BoardWriter& writer)
      : series_(series), game_(game), writer_(writer) {}

  /// One board, with all threads at work on it if it is large.
  void write_board(std::uint64_t combination, std::uint64_t board) {
    const Generator generator = series_.generator(combination);
    writer_.write(board, generator.recipe().shape,
                  [&](const WriteBytes& write) { encode(generator, board, write); });
  }

  /// Small boards are encoded many to a task.
  void write_all() {
    std::uint64_t boards_taken = 0;
    const auto take = [&](Encoded& encoded) {
      const std::optional<SeriesTask> task = series_.task_at(boards_taken);
      if (!task) return false;
      boards_taken += task->count;
      encoded.task = *task;
      return true;
    };
    run_pipeline<Encoded>({take, [this](Encoded& encoded) { encode_small(encoded); },
                           [this](Encoded& encoded) { return retire(encoded); }});
  }

 private:
  struct Encoded {
    SeriesTask task;
    std::string bytes;
    std::vector<std::size_t> ends;  // Of each board's bytes. None for a large board.
  };

  void encode(const Generator& generator, std::uint64_t board, const WriteBytes& write) const {
    const std::unique_ptr<RandomAccessSource> mines = generator.open(board);
    std::unique_ptr<RowSource> opened;
    const auto open_cells = [&] {
      opened = opened_cells(*mines, series_.seed, board, game_.opened, game_.outcome);
      return opened.get();
    };
    encode_board(writer_.format(), *mines, std::ref(open_cells), write);
  }

  void encode_small(Encoded& encoded) const {
    const Generator generator = series_.generator(encoded.task.combination);
    encoded.bytes.clear();
    encoded.ends.clear();
    if (!is_small(generator.recipe().shape)) return;
    const WriteBytes append = [&](std::string_view bytes) { encoded.bytes += bytes; };
    for (std::uint64_t i = 0; i < encoded.task.count; ++i) {
      encode(generator, encoded.task.first_board + i, append);
      encoded.ends.push_back(encoded.bytes.size());
    }
    meter.cells += encoded.task.count * generator.recipe().shape.cells();
  }

  bool retire(const Encoded& encoded) {
    std::uint64_t board = encoded.task.first_board;
    if (encoded.ends.empty()) write_board(encoded.task.combination, board);
    std::size_t start = 0;
    for (const std::size_t end : encoded.ends) {
      const auto bytes = std::string_view(encoded.bytes).substr(start, end - start);
      writer_.write(board++, series_.recipes[encoded.task.combination].shape,
                    [&](const WriteBytes& write) { write(bytes); });
      start = end;
    }
    return true;
  }

  const Series& series_;
  const GameOptions& game_;
  BoardWriter& writer_;
};

}  // namespace

RunTotals write_series(const Series& series, const GameOptions& game, WriteOptions options,
                       Listener& listener) {
  series.check();
  options.board_count = series.boards();
  // With a filter nobody knows how high the numbers will go, so their names get ample room.
  options.highest_number = series.first - 1 + series.boards() * (series.filter ? 1'000'000 : 1);
  BoardWriter writer(std::move(options));
  for (const Recipe& recipe : series.recipes) writer.check(recipe.shape, series.recipes[0].shape);

  SeriesWriter boards(series, game, writer);
  if (series.filter) {
    Crew crew;
    SeriesJob(series, {})
        .search(crew,
                [&](std::uint64_t combination, std::span<const Match> matches, const Cursor&) {
                  for (const Match& match : matches) boards.write_board(combination, match.board);
                });
  } else {
    listener.expect_cells(series.cells_after(0));
    boards.write_all();
  }
  writer.finish();
  return {.boards = series.boards()};
}

}  // namespace minegrid
