// Finds out from a text's first lines how its cells are written, and passes what is above them.
#pragma once

#include "minegrid/formats/reader.hpp"
#include "minegrid/formats/text/cells.hpp"

namespace minegrid {

inline constexpr std::size_t max_title_lines = 100;

struct Dialect {
  CellSyntax syntax;
  /// Those of the first rows. They tell titles from damaged rows, and never decide a cell.
  Symbols symbols = 0;
  /// Whether the first rows have a symbol for safe cells, where a table might leave them empty.
  bool writes_safe_cells = false;
};

/// `is_table` says that the file's name or the user calls it CSV. Nothing is passed.
Dialect find_dialect(TextLines& lines, const ReadOptions& options, bool is_table);

/// Passes blank lines, titles and a pandas header, with a warning, and returns the line after
/// them. A header with an index sets `has_index`. Throws InputError if there are only titles.
Line pass_titles(TextLines& lines, Dialect& dialect, const Warn& warn);

}  // namespace minegrid
