// How answers are laid out in files.
#pragma once

#include <string_view>

#include "minegrid/formats/writer.hpp"
#include "minegrid/table/table_format.hpp"

namespace minegrid {

/// Text, with `between` between boards. No walk takes `.ans`, so answers may lie among the inputs.
WriteOptions as_text_answers(WriteOptions output, std::string_view between,
                             std::string_view extension = ".ans");

/// A table, which gives its extension to the default name. Each board writes through RowsOfBoard.
WriteOptions as_table_answers(WriteOptions output, const TableFormat& table,
                              const Punctuation& punctuation);

/// Passes on one board's formatted rows. Every row begins with what parts rows, and the first loses
/// that, since the writer adds it between boards.
class RowsOfBoard {
 public:
  RowsOfBoard(const Punctuation& punctuation, const WriteBytes& write)
      : skipped_(punctuation.between_rows.size()), write_(write) {}

  void write(std::string_view rows);

 private:
  std::size_t skipped_;
  const WriteBytes& write_;
};

/// A stack of arrays, by default of int8.
WriteOptions as_array_answers(WriteOptions output, const Format* format = format_named("npy"));

}  // namespace minegrid
