// The members of each structure that is stored or sent, in the order of their encoding.
//
// Each function unpacks the whole structure, so a new member that is not listed fails to compile.
#pragma once

#include <tuple>

#include "minegrid/batch/tasks.hpp"
#include "minegrid/io/codec.hpp"

namespace minegrid {

// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are a type and a list of names.
#define MINEGRID_FIELDS(Type, ...)    \
  auto fields(Is<Type> auto& value) { \
    auto& [__VA_ARGS__] = value;      \
    return std::tie(__VA_ARGS__);     \
  }

// These are in journals. A change to one needs a new journal version that still reads the old.
MINEGRID_FIELDS(Shape, width, height)
MINEGRID_FIELDS(Extras, numbers, sizes, islands, zini)
MINEGRID_FIELDS(Figures, width, height, mines, zero_cells, openings, lone_numbers, min_clicks,
                numbers, largest_opening, spans_top_bottom, spans_left_right, islands, zini,
                human_zini)
MINEGRID_FIELDS(Extent, cells, sides)
MINEGRID_FIELDS(Records, largest, spans_left_right)
MINEGRID_FIELDS(Edge, cells, sets)
MINEGRID_FIELDS(RegionSummary, count, top, bottom, set_count, measured, extents, records)
MINEGRID_FIELDS(BandSummary, extras, shape, mines, zero_cells, lone_numbers, numbers, openings,
                islands, cells)
MINEGRID_FIELDS(Moments, count, min, max, sum, sum_of_squares)
MINEGRID_FIELDS(Tally, boards, columns, boards_by_value)
MINEGRID_FIELDS(ReportPart, rows, groups)
MINEGRID_FIELDS(FileStamp, size, modified_nanoseconds)
MINEGRID_FIELDS(Cursor, boards, kept, tries_from)
MINEGRID_FIELDS(Piece, input, stamp, boards_before, reached, finished, boards_reported, part,
                lacks_zini, warnings, failure)
MINEGRID_FIELDS(Checkpoint, input, stamp, boards_before, census, top_rows)

// These only travel between ranks of one program.
MINEGRID_FIELDS(RowRange, first, end)
MINEGRID_FIELDS(FileVersion, inode, stamp)
MINEGRID_FIELDS(RowLayout, offset, stride, width, height, fetchable_rows, encoding, mine, safe,
                line_end, file)
MINEGRID_FIELDS(StoredBoard, path, layout)
MINEGRID_FIELDS(GeneratedBoard, combination, board, census)
MINEGRID_FIELDS(InputFile, path, for_leader, problem)
MINEGRID_FIELDS(FilesTask, files)
MINEGRID_FIELDS(ChunkTask, path, first_board, shapes, words, warnings)
MINEGRID_FIELDS(Repeats, header, rows, count)
MINEGRID_FIELDS(RepeatsTask, path, first_board, boards)
MINEGRID_FIELDS(SeriesTask, combination, first_board, count)
MINEGRID_FIELDS(CensusTask, combination, board, first_block, block_count)
MINEGRID_FIELDS(Match, board, figures)
MINEGRID_FIELDS(Result, pieces, matches, census)

}  // namespace minegrid
