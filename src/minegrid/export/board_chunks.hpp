// Exports the boards of one file, which may hold one huge board or millions of tiny ones. Tiny
// boards are read in order and encoded many to a task.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "minegrid/export/export.hpp"

namespace minegrid {

/// Consecutive tiny boards.
struct BoardChunk {
  std::vector<std::uint64_t> numbers;  ///< As the output shows them.
  std::vector<Shape> shapes;
  std::vector<Word> words;  ///< Each board's rows in turn: its mines, then any opened cells.
};

struct ChunkOptions {
  Topology topology = Topology::plane;  ///< A board that is too small for it is a fault.
  /// Whether the boards must be games, whose opened cells are read too.
  bool reads_opened_cells = false;
  /// Fewer than fit in a chunk, for work that is slow even on a tiny board.
  std::size_t most_boards = std::size_t{1} << 12;
};

struct ChunkWork {
  /// Many at a time. If it throws, the boards that it has ended are still written.
  std::function<void(const BoardChunk&, EncodedBoards&)> encode_tiny;
  /// Gets the input's current board if that is large, or of unknown height, and writes it.
  std::function<void(RowSource&)> export_other;
};

/// If the file has a fault, the boards before it are written before InputError is thrown.
void export_in_chunks(FileExport& file, const ChunkOptions& options, const ChunkWork& work);

/// A board in memory. Its rows lie in BitRows.
struct WholeBoard {
  std::uint64_t number = 0;
  ConstRowSpan mines;
  ConstRowSpan opened;  ///< If ChunkOptions asks for them.
};

using EncodeWhole = std::function<void(const WholeBoard&, const WriteBytes&, const Context&)>;

/// The work for an encoding that needs each board whole. A board past the limit for that is an
/// InputError. The arguments must outlive it.
ChunkWork on_whole_boards(FileExport& file, const ChunkOptions& options, const EncodeWhole& encode);

}  // namespace minegrid
