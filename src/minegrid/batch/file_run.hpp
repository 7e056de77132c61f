// Analyses the boards of one file: small ones in chunks, larger ones in bands, the largest in legs.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "minegrid/batch/board_file.hpp"
#include "minegrid/batch/crew.hpp"
#include "minegrid/batch/journal.hpp"

namespace minegrid {

class FileRun {
 public:
  struct Setup {
    const Job& job;
    const Report& report;
    const InputOptions& input;
    Crew& crew;
    /// A worker holds its results until it has finished. So it stops, with the file unfinished,
    /// before they grow large and before a board that deserves the whole crew.
    bool is_leader = false;
    Journal* journal = nullptr;
  };

  /// `emit` gets the file's pieces in order.
  FileRun(const Setup& setup, const std::string& path, std::function<void(Piece&)> emit);

  /// A fault in the file ends up in the last piece. Anything else is thrown. `stamp` is the file's
  /// when the work in `from` was done.
  void run(ResumePoint from = {}, const std::optional<FileStamp>& stamp = std::nullopt);

 private:
  bool must_stop_before(const RowSource& board);
  bool fits_chunk(const RowSource& board);
  void analyze_alone(RowSource& board, Checkpoint checkpoint);
  /// Returns the first board that it leaves, if any.
  RowSource* analyze_chunks(RowSource* board);
  void add_to_chunk(RowSource& board, ChunkTask& chunk);
  /// Boards for workers to parse, if the chunk is full and suggests that more of its kind follow.
  std::optional<Repeats> repeats_after(const ChunkTask& chunk);
  void analyze_repeats(Repeats left);
  void emit(Piece& piece, std::uint64_t boards_done);

  Setup setup_;
  std::function<void(Piece&)> emit_;
  Origin origin_;
  std::vector<std::string> warnings_;
  BoardFile file_;
  std::uint64_t boards_emitted_ = 0;
  std::uint64_t cells_taken_ = 0;
};

/// A worker's part in FileRun::analyze_chunks().
Piece analyze_chunk(const Report& report, const ChunkTask& chunk);
/// A worker's part in FileRun::analyze_repeats(). It ends before a board that is not as guessed.
Piece analyze_chunk(const Report& report, const RepeatsTask& task);

}  // namespace minegrid
