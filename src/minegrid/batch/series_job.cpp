#include "minegrid/batch/series_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "minegrid/analysis/analyze.hpp"
#include "minegrid/batch/large_board.hpp"
#include "minegrid/grid/meter.hpp"

namespace minegrid {
namespace {

/// A series has no file that could change.
constexpr FileStamp unchanging;

}  // namespace

SeriesJob::SeriesJob(Series series, const ReportOptions& report)
    : series_(std::move(series)),
      report_options_(report),
      report_(report, Report::Subject::series) {
  series_.check();
}

RunTotals SeriesJob::run(const Destination& destination, Crew& crew, Listener& listener) const {
  const RunSettings settings{
      "simulate\n" + settings_text(report_options_) + series_.settings_text(), series_.seed};
  Ledger ledger(report_, destination, settings, listener);
  ResumePoint from = ledger.resume("", unchanging);

  std::uint64_t boards_recorded = from.cursor.boards;
  const auto record = [&](Piece& piece, const Cursor& reached) {
    piece.stamp = unchanging;
    piece.boards_before = std::exchange(boards_recorded, reached.boards);
    piece.reached = reached;
    ledger.record(piece);
    ledger.flush();
  };
  if (series_.filter) {
    const auto found = [&](std::uint64_t combination, std::span<const Match> matches,
                           const Cursor& reached) {
      Piece piece;
      const Origin origin = origin_of(combination);
      for (const Match& match : matches) piece.add(report_, origin, match.board, match.figures);
      record(piece, reached);
    };
    search(crew, found, std::move(from), ledger.journal());
  } else {
    const auto cells_resumed = static_cast<double>(from.checkpoint.top_rows.shape.cells());
    listener.expect_cells(series_.cells_after(from.cursor.boards) - cells_resumed);
    run_unfiltered(crew, std::move(from), record, ledger.journal());
  }

  ledger.finish([this](GroupKey key) {
    const Shape shape = series_.recipes[key.first].shape;
    return fmt::format("{}{},{},", origin_of(key.first).fields, shape.width, shape.height);
  });
  return ledger.totals();
}

void SeriesJob::run_unfiltered(Crew& crew, ResumePoint from,
                               const std::function<void(Piece&, const Cursor&)>& record,
                               Journal* journal) const {
  std::uint64_t boards_taken = from.cursor.boards;
  const auto next = [&](Task& task) {
    const std::optional<SeriesTask> boards = series_.task_at(boards_taken);
    if (!boards) return false;
    boards_taken += boards->count;
    task = *boards;
    return true;
  };
  const auto accept = [&](const Task& task, Result& result) {
    const auto& boards = std::get<SeriesTask>(task);
    if (is_shared(boards))
      result = analyze_shared(boards, crew, journal, std::exchange(from.checkpoint, {}));
    record(result.pieces.at(0), {boards.first_board + boards.count - series_.first});
    return true;
  };
  crew.share(*this, {next, accept});
}

void SeriesJob::search(Crew& crew, const Found& found, ResumePoint from, Journal* journal) const {
  const ClickFilter& filter = series_.filter.value();
  // Where one combination's numbers start depends on the tries that the last one took.
  for (Cursor& at = from.cursor; at.kept < series_.boards();) {
    const std::uint64_t combination = at.kept / series_.count;
    const std::uint64_t goal = (combination + 1) * series_.count;
    const std::uint64_t tries =
        filter.max_tries.value_or(patience_for(series_.recipes[combination]));

    // Tasks start small, since the first few boards may be all that is wanted.
    const auto next = [&, start = at.boards, taken = std::uint64_t{0}](Task& task) mutable {
      task = series_.task_at(combination, start + taken, taken + 1);
      taken += std::get<SeriesTask>(task).count;
      return true;
    };
    const auto accept = [&](const Task& task, Result& result) {
      const auto& boards = std::get<SeriesTask>(task);
      if (is_shared(boards))
        result = analyze_shared(boards, crew, journal, std::exchange(from.checkpoint, {}));
      std::size_t taken = 0;
      for (const Match& match : result.matches) {
        const std::uint64_t tried = match.board - series_.first + 1;
        if (at.kept == goal || tried - at.tries_from > tries) break;
        ++taken;
        if (++at.kept == goal || !filter.max_tries) at.tries_from = tried;
      }
      at.boards =
          at.kept == goal ? at.tries_from : boards.first_board + boards.count - series_.first;
      found(combination, std::span(result.matches).first(taken), at);
      if (at.boards - at.tries_from < tries) return at.kept < goal;
      if (const Pattern pattern = series_.recipes[combination].pattern;
          pattern != Pattern::random) {
        throw Error(
            fmt::format("the clicks of the {} pattern are outside --min-clicks", name_of(pattern)));
      }
      throw Error(
          fmt::format("only {} of {} boards had {} to {} minimum clicks after {} {}; --max-tries "
                      "sets the limit",
                      at.kept % series_.count, series_.count, filter.low, filter.high, tries,
                      filter.max_tries ? "tries" : "misses in a row"));
    };
    crew.share(*this, {next, accept});
  }
}

Result SeriesJob::work(const Task& task) const {
  if (const auto* part = std::get_if<CensusTask>(&task)) {
    return {.census = series_.generator(part->combination)
                          .census(part->board, part->first_block, part->block_count)};
  }
  const auto& boards = std::get<SeriesTask>(task);
  if (is_shared(boards)) return {};

  const Generator generator = series_.generator(boards.combination);
  const Shape shape = generator.recipe().shape;
  if (!is_small(shape)) {
    return gather(boards,
                  [&](std::uint64_t board) { return analyze(*generator.open(board), extras()); });
  }
  BitRows mines(shape.width, shape.height);
  meter.cells += boards.count * shape.cells();
  return gather(boards, [&](std::uint64_t board) {
    generator.fill(board, mines.span());
    return analyze_whole(mines.span(), extras());
  });
}

std::unique_ptr<RowSource> SeriesJob::open(const BoardAddress& address) const {
  const auto& [combination, board, census] = std::get<GeneratedBoard>(address);
  return series_.generator(combination).open(board, census);
}

bool SeriesJob::is_shared(const SeriesTask& task) const {
  return series_.recipes[task.combination].shape.cells() >= shared_board_cells;
}

template <class FiguresOf>
Result SeriesJob::gather(const SeriesTask& task, FiguresOf figures_of) const {
  Result result;
  Piece& piece = result.pieces.emplace_back();
  const Origin origin = origin_of(task.combination);
  for (std::uint64_t board = task.first_board; board < task.first_board + task.count; ++board) {
    const Figures figures = figures_of(board);
    if (!series_.filter) {
      piece.add(report_, origin, board, figures);
    } else if (series_.filter->accepts(figures)) {
      result.matches.push_back({board, figures});
    }
  }
  return result;
}

Result SeriesJob::analyze_shared(const SeriesTask& task, Crew& crew, Journal* journal,
                                 Checkpoint resumed) const {
  Checkpoint state{"", unchanging, task.first_board - series_.first, std::move(resumed.census),
                   std::move(resumed.top_rows)};
  const Generator generator = series_.generator(task.combination);
  const std::uint64_t blocks = generator.census_blocks();
  const std::uint64_t block_cells =
      generator.recipe().shape.cells() / std::max<std::uint64_t>(blocks, 1);

  run_in_legs({state.census.size(), blocks}, block_cells, journal, state, [&](RowRange leg) {
    const std::uint64_t step = leg.size() / (16 * crew.size()) + 1;
    const auto next = [&](Task& part) {
      const std::uint64_t count = std::min(step, leg.size());
      part = CensusTask{task.combination, task.first_board, leg.first, count};
      leg.first += count;
      return count > 0;
    };
    const auto accept = [&](const Task&, Result& result) {
      state.census.insert(state.census.end(), result.census.begin(), result.census.end());
      return true;
    };
    crew.share(*this, {next, accept});
    return true;
  });

  const BoardAddress address = GeneratedBoard{task.combination, task.first_board, state.census};
  return gather(task, [&](std::uint64_t) {
    return analyze_large(crew, *this, *open(address), address, journal, state);
  });
}

Origin SeriesJob::origin_of(std::uint64_t combination) const {
  const Recipe& recipe = series_.recipes[combination];
  return {fmt::format("{},{},{},", series_.seed, name_of(recipe.pattern),
                      recipe.density ? recipe.density->text() : ""),
          combination};
}

}  // namespace minegrid
