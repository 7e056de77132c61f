// A public Board holds the rows of a PBM file, so the library reads and writes it as one.
#pragma once

#include <string>

#include "minegrid/base/context.hpp"
#include "minegrid/board.hpp"
#include "minegrid/formats/format.hpp"
#include "minegrid/grid/row_source.hpp"

namespace minegrid {

extern const Format pbm_format;

struct PackedBoard {
  /// Reads all of a source's rows.
  static Board read(RowSource& source, const Context& context = {});

  /// A board whose rows the caller has yet to append.
  static Board begun(Shape shape);

  static std::string header(Shape shape);
  static std::string& rows(Board& board) { return board.bytes_; }
  static const std::string& rows(const Board& board) { return board.bytes_; }
};

}  // namespace minegrid
