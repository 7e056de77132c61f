#include "minegrid/batch/file_run.hpp"

#include <fmt/core.h>

#include <exception>
#include <iterator>
#include <utility>

#include "minegrid/analysis/analyze.hpp"
#include "minegrid/batch/large_board.hpp"
#include "minegrid/batch/ledger.hpp"
#include "minegrid/grid/meter.hpp"

namespace minegrid {
namespace {

constexpr std::size_t chunk_words = 1 << 14;
constexpr std::size_t chunk_boards = 1 << 10;
constexpr std::uint64_t worker_board_limit = 1 << 12;

bool is_shared(const RowSource& board) {
  return board.fetchable_rows() >= shared_board_cells / board.width();
}

bool is_full(const ChunkTask& chunk) {
  return chunk.words.size() >= chunk_words || chunk.shapes.size() >= chunk_boards;
}

}  // namespace

FileRun::FileRun(const Setup& setup, const std::string& path, std::function<void(Piece&)> emit)
    : setup_(setup),
      emit_(std::move(emit)),
      origin_(origin_of_file(path)),
      file_(path, setup.input, [this](const std::string& text) { warnings_.push_back(text); }) {}

void FileRun::run(ResumePoint from, const std::optional<FileStamp>& stamp) {
  boards_emitted_ = from.cursor.boards;
  Piece last{.finished = true};
  try {
    if (from.cursor.boards > 0 || from.checkpoint.stamp) file_.resume(from.cursor.boards, stamp);
    // Most files hold one board, so the first never waits for a chunk.
    bool is_first = true;
    for (RowSource* board = file_.next(); board != nullptr; is_first = false) {
      if (must_stop_before(*board)) return;
      if (is_first || !fits_chunk(*board)) {
        analyze_alone(*board, std::exchange(from.checkpoint, {}));
        board = file_.next();
      } else {
        board = analyze_chunks(board);
      }
    }
  } catch (const InputError& error) {
    const auto board = file_.number() > 0 ? std::optional(file_.number()) : std::nullopt;
    setup_.report.add_failure(last.part, origin_, board, error);
    last.failure = error.what();
  }
  last.warnings = std::move(warnings_);
  emit(last, file_.number());
}

bool FileRun::must_stop_before(const RowSource& board) {
  if (setup_.is_leader) return false;
  // The leader reads the file again up to here, which is cheap only if it can seek.
  const bool is_long = cells_taken_ >= shared_board_cells && board.fetchable_rows() > 0;
  return is_long || is_shared(board) ||
         (file_.number() > worker_board_limit && !setup_.input.board);
}

/// A board in a chunk is out of this file's hands, so it must not need a warning.
bool FileRun::fits_chunk(const RowSource& board) {
  const Shape shape{board.width(), board.height().value_or(max_cells)};
  return is_small(shape) && !file_.reader().stated_clicks() &&
         !(setup_.report.extras().zini && shape.cells() > zini_cell_limit);
}

void FileRun::analyze_alone(RowSource& board, Checkpoint checkpoint) {
  Figures figures;
  if (const auto layout = is_shared(board) ? file_.reader().layout() : std::nullopt) {
    Checkpoint state{
        file_.path(), file_.stamp(), boards_emitted_, {}, std::move(checkpoint.top_rows)};
    figures = analyze_large(setup_.crew, setup_.job, board, StoredBoard{file_.path(), *layout},
                            setup_.journal, state);
  } else {
    figures = analyze(board, setup_.report.extras());
  }
  cells_taken_ += figures.width * figures.height;

  if (const auto stated = file_.reader().stated_clicks(); stated && stated != figures.min_clicks) {
    file_.warn({}, fmt::format("the file states a 3BV of {}, but its board needs {} clicks",
                               *stated, figures.min_clicks));
  }
  Piece piece{.warnings = std::exchange(warnings_, {})};
  piece.add(setup_.report, origin_, file_.number(), figures);
  if (piece.lacks_zini && setup_.input.strict) file_.warn({}, zini_limit_warning());
  emit(piece, file_.number());
}

RowSource* FileRun::analyze_chunks(RowSource* board) {
  std::exception_ptr fault;  // It waits until the boards before it have their rows.
  std::optional<Repeats> repeats;
  const auto next = [&](Task& task) {
    auto& chunk = task.emplace<ChunkTask>(ChunkTask{file_.path(), file_.number()});
    try {
      while (!fault && board != nullptr && fits_chunk(*board) && !must_stop_before(*board) &&
             !is_full(chunk)) {
        add_to_chunk(*board, chunk);
        repeats = repeats_after(chunk);
        board = repeats ? nullptr : file_.next();
      }
    } catch (const InputError&) {
      fault = std::current_exception();
    }
    return !chunk.shapes.empty();
  };
  const auto accept = [this](const Task& task, Result& result) {
    const auto& chunk = std::get<ChunkTask>(task);
    emit(result.pieces.at(0), chunk.first_board + chunk.shapes.size() - 1);
    return true;
  };
  setup_.crew.share(setup_.job, {next, accept});
  if (fault) std::rethrow_exception(fault);
  if (!repeats) return board;
  analyze_repeats(*repeats);
  return file_.next();
}

std::optional<Repeats> FileRun::repeats_after(const ChunkTask& chunk) {
  if (!setup_.is_leader || !is_full(chunk) || chunk.shapes.front() != chunk.shapes.back()) {
    return std::nullopt;
  }
  return file_.reader().repeats();
}

void FileRun::analyze_repeats(Repeats left) {
  const std::uint64_t board_words = row_words(left.shape().width) * left.shape().height;
  const std::uint64_t task_boards =
      std::min(divide_rounding_up(2 * chunk_words, board_words), 2 * chunk_boards);
  std::uint64_t next_board = file_.number() + 1;
  const auto next = [&](Task& task) {
    if (left.count == 0) return false;
    const auto& taken =
        task.emplace<RepeatsTask>(RepeatsTask{file_.path(), next_board, left.take(task_boards)});
    next_board += taken.boards.count;
    return true;
  };
  const auto accept = [this](const Task& task, Result& result) {
    Piece& piece = result.pieces.at(0);
    Repeats unfetched = std::get<RepeatsTask>(task).boards;
    file_.skip(unfetched.take(piece.boards_reported));
    if (piece.boards_reported > 0) emit(piece, file_.number());
    return unfetched.count == 0;
  };
  setup_.crew.share(setup_.job, {next, accept});
}

void FileRun::add_to_chunk(RowSource& board, ChunkTask& chunk) {
  const Shape shape{board.width(), board.height().value()};
  const std::size_t start = chunk.words.size();
  chunk.words.resize(start + row_words(shape.width) * shape.height);
  board.read({&chunk.words[start], shape.width, shape.height});
  chunk.shapes.push_back(shape);
  cells_taken_ += shape.cells();
  std::ranges::move(warnings_, std::back_inserter(chunk.warnings));
  warnings_.clear();
}

void FileRun::emit(Piece& piece, std::uint64_t boards_done) {
  piece.input = file_.path();
  piece.stamp = file_.stamp();
  piece.boards_before = std::exchange(boards_emitted_, boards_done);
  piece.reached.boards = boards_done;
  emit_(piece);
}

Piece analyze_chunk(const Report& report, const ChunkTask& chunk) {
  Piece piece{.warnings = chunk.warnings};
  const Origin origin = origin_of_file(chunk.path);
  const Word* words = chunk.words.data();
  std::uint64_t number = chunk.first_board;
  std::uint64_t cells = 0;
  for (const Shape shape : chunk.shapes) {
    const ConstRowSpan mines(words, shape.width, shape.height);
    piece.add(report, origin, number++, analyze_whole(mines, report.extras()));
    words += mines.word_count();
    cells += shape.cells();
  }
  meter.cells += cells;
  return piece;
}

Piece analyze_chunk(const Report& report, const RepeatsTask& task) {
  ChunkTask chunk{task.path, task.first_board};
  try {
    chunk.words = fetch_repeats(*open_again(task.path, task.boards.rows.file), task.boards);
  } catch (const InputError&) {
    // The leader has the file open. It will read on in order, and say what is wrong if anything is.
  }
  const Shape shape = task.boards.shape();
  chunk.shapes.assign(chunk.words.size() / (row_words(shape.width) * shape.height), shape);
  return analyze_chunk(report, chunk);
}

}  // namespace minegrid
