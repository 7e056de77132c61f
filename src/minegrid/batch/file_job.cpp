#include "minegrid/batch/file_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "minegrid/batch/file_run.hpp"
#include "minegrid/grid/meter.hpp"

namespace minegrid {
namespace {

constexpr std::uint64_t most_files_in_a_task = 64;

std::optional<FileStamp> stamp_of(const std::string& path) {
  const auto status = path == "-" ? std::nullopt : status_of(path);
  if (!status || status->kind != FileStatus::Kind::regular) return std::nullopt;
  return status->stamp;
}

}  // namespace

FileJob::FileJob(FileJobOptions options)
    : options_(std::move(options)), report_(options_.report, Report::Subject::files) {}

RunTotals FileJob::run(Crew& crew, Listener& listener) const {
  refuse_to_replace_input(options_.destination.path, ids_of(options_.walk.paths));
  Walk walk(options_.walk, options_.destination.path);
  std::optional<InputFile> upcoming = walk.next();
  Ledger ledger(report_, options_.destination,
                report_.is_table() ? std::optional(settings()) : std::nullopt, listener);

  // Tasks start with one file and grow, so that a few large files still spread over the crew. A
  // compressed file may be large and cannot be split, so it ends its task.
  std::uint64_t files_taken = 0;
  const auto next = [&, crew_size = crew.size()](Task& task) {
    std::vector<InputFile>& files = task.emplace<FilesTask>().files;
    const std::uint64_t wanted = std::min(1 + files_taken / (8 * crew_size), most_files_in_a_task);
    while (upcoming && files.size() < wanted) {
      InputFile& file = files.emplace_back(*std::exchange(upcoming, walk.next()));
      file.for_leader |= ledger.journal() != nullptr && ledger.journal()->knows(file.path);
      if (compression_of(file.path) != Compression::none) break;
    }
    files_taken += files.size();
    return !files.empty();
  };
  std::uint64_t earlier_results = 0;
  const auto accept = [&](const Task& task, Result& result) {
    const std::vector<InputFile>& files = std::get<FilesTask>(task).files;
    for (std::size_t i = 0; i < files.size(); ++i) {
      const Piece& begun = result.pieces.at(i);
      if (begun.failure && walk.is_earlier_result(files[i])) {
        ++earlier_results;
      } else {
        finish(files[i], begun, crew, ledger);
      }
    }
    ledger.flush();
    return true;
  };
  crew.share(*this, {next, accept});

  ledger.finish([](GroupKey size) { return fmt::format("{},{},", size.first, size.second); });
  RunTotals totals = ledger.totals();
  totals.files_passed_over = walk.passed_over() + earlier_results;
  return totals;
}

Result FileJob::work(const Task& task) const {
  Result result;
  if (const auto* chunk = std::get_if<ChunkTask>(&task)) {
    result.pieces.push_back(analyze_chunk(report_, *chunk));
  } else if (const auto* repeats = std::get_if<RepeatsTask>(&task)) {
    result.pieces.push_back(analyze_chunk(report_, *repeats));
  } else {
    const std::vector<InputFile>& files = std::get<FilesTask>(task).files;
    result.pieces.reserve(files.size());
    for (const InputFile& file : files) result.pieces.push_back(attempt(file));
  }
  return result;
}

std::unique_ptr<RowSource> FileJob::open(const BoardAddress& address) const {
  const auto& board = std::get<StoredBoard>(address);
  return open_rows(board.path, board.layout);
}

/// As much of a file as a worker should do.
Piece FileJob::attempt(const InputFile& file) const {
  Piece whole{.input = file.path};
  if (!file.problem.empty()) {
    const InputError error(file.path, {}, file.problem);
    report_.add_failure(whole.part, origin_of_file(file.path), std::nullopt, error);
    whole.failure = error.what();
    whole.finished = true;
  } else if (!file.for_leader) {
    Crew own_threads;
    FileRun({*this, report_, options_.input, own_threads}, file.path, [&](Piece& piece) {
      whole.append(piece);
    }).run();
    if (whole.finished) return whole;
    // The leader will open it again, and its bytes must count once.
    meter.input_bytes -= stamp_of(file.path).value_or(FileStamp()).size;
  }
  return whole;
}

/// Records what a worker did with a file, and does the rest.
void FileJob::finish(const InputFile& file, const Piece& begun, Crew& crew, Ledger& ledger) const {
  if (begun.finished) return ledger.record(begun);

  const std::optional<FileStamp> stamp = stamp_of(file.path);
  ResumePoint from;
  if (file.for_leader) {
    from = ledger.resume(file.path, stamp);
  } else if (begun.reached.boards > 0 && begun.stamp == stamp) {
    ledger.record(begun);
    from.cursor = begun.reached;
  }
  if (from.finished) {
    meter.input_bytes += stamp.value().size;
    return;
  }
  ledger.flush();
  FileRun({*this, report_, options_.input, crew, true, ledger.journal()}, file.path,
          [&](Piece& piece) {
            ledger.record(piece);
            ledger.flush();
          })
      .run(std::move(from), stamp);
}

RunSettings FileJob::settings() const {
  const auto& [read, strict, board] = options_.input;
  std::string text = "analyze\n" + settings_text(options_.report);
  if (read.format) text += fmt::format("--from {}\n", name_of(*read.format));
  if (!read.mine_chars.empty()) text += fmt::format("--mine-chars {}\n", read.mine_chars);
  if (!read.safe_chars.empty()) text += fmt::format("--safe-chars {}\n", read.safe_chars);
  if (strict) text += "--strict\n";
  if (board) text += fmt::format("--board {}\n", *board);
  return {text, std::nullopt};
}

}  // namespace minegrid
