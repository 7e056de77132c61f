// The units of scheduling and what comes back from them. They are the same for threads and for MPI
// ranks, and results are also what the journal keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "minegrid/analysis/band_summary.hpp"
#include "minegrid/formats/repeats.hpp"
#include "minegrid/io/file_id.hpp"
#include "minegrid/report/report.hpp"

namespace minegrid {

/// A board of this many cells is worth the whole crew, and checkpoints on the way.
inline constexpr std::uint64_t shared_board_cells = std::uint64_t{1} << 26;

struct InputFile {
  std::string path;
  bool for_leader = false;  ///< A pipe, which can be opened only once, or a file in the journal.
  std::string problem;      ///< Why a walk could not look into this directory.
};

/// Some files, each to be analysed from its start.
struct FilesTask {
  std::vector<InputFile> files;
};

/// Consecutive small boards of one file, already parsed.
struct ChunkTask {
  std::string path;
  std::uint64_t first_board = 0;
  std::vector<Shape> shapes;
  std::vector<Word> words;  ///< Each board's rows in turn.
  std::vector<std::string> warnings;
};

/// Consecutive small boards of one file, for the worker to parse if they are as guessed.
struct RepeatsTask {
  std::string path;
  std::uint64_t first_board = 0;
  Repeats boards;
};

/// Consecutive boards of one combination in a series.
struct SeriesTask {
  std::uint64_t combination = 0;
  std::uint64_t first_board = 0;
  std::uint64_t count = 0;
};

/// Some blocks of the first pass over a large board with an exact mine count.
struct CensusTask {
  std::uint64_t combination = 0;
  std::uint64_t board = 0;
  std::uint64_t first_block = 0;
  std::uint64_t block_count = 0;
};

using Task = std::variant<FilesTask, ChunkTask, RepeatsTask, SeriesTask, CensusTask>;

/// How far into one input, a file or a series, the work has come.
struct Cursor {
  std::uint64_t boards = 0;      ///< Boards behind us, whether or not they were reported.
  std::uint64_t kept = 0;        ///< Those that passed a series' filter.
  std::uint64_t tries_from = 0;  ///< `boards` when the filter's count of tries last began.
};

/// The results for a stretch of one input.
struct Piece {
  std::string input;               ///< A path; empty for a series.
  std::optional<FileStamp> stamp;  ///< Without it the piece is not journaled.
  std::uint64_t boards_before = 0;
  Cursor reached;
  bool finished = false;  ///< The input has no more boards, or has failed.

  std::uint64_t boards_reported = 0;
  ReportPart part;
  bool lacks_zini = false;
  std::vector<std::string> warnings;
  std::optional<std::string> failure;

  void add(const Report& report, const Origin& origin, std::uint64_t board, const Figures& figures);
  /// Takes in the stretch that follows.
  void append(const Piece& next);
};

/// A board that passed a series' filter.
struct Match {
  std::uint64_t board = 0;
  Figures figures;
};

struct Result {
  std::vector<Piece> pieces;
  std::vector<Match> matches;
  std::vector<std::uint64_t> census;
};

/// All that any rank needs to fetch a board's rows.
struct StoredBoard {
  std::string path;
  RowLayout layout;
};
struct GeneratedBoard {
  std::uint64_t combination = 0;
  std::uint64_t board = 0;
  std::vector<std::uint64_t> census;
};
using BoardAddress = std::variant<StoredBoard, GeneratedBoard>;

/// The work done so far on the large board that follows `boards_before`.
struct Checkpoint {
  std::string input;
  std::optional<FileStamp> stamp;
  std::uint64_t boards_before = 0;
  std::vector<std::uint64_t> census;
  BandSummary top_rows;
};

}  // namespace minegrid
