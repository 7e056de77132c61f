// What the formats of plain text share: one reader, and the parts from which they are written.
#pragma once

#include "minegrid/formats/reader.hpp"

namespace minegrid {

extern const Format swea_format, game_format, games_format, grid_format, csv_format, tsv_format;

/// Reads all of them. It tells them apart itself, unless `options` names one.
std::unique_ptr<BoardReader> open_text(ByteStream stream, const ReadOptions& options,
                                       const Warn& warn);

/// A line that holds the number of boards.
std::string board_count_line(std::uint64_t board_count, Shape shape);
/// A line that holds the side of a square board.
void append_side_line(Shape shape, std::string& out);
/// A line of `*` and `.` for each row.
void append_symbol_rows(ConstRowSpan mines, std::string& out);
/// A line for each row, of 1 and 0 with `separator` between them.
void append_separated_rows(ConstRowSpan mines, char separator, std::string& out);

}  // namespace minegrid
