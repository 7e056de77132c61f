// The ways of writing a table. Each describes itself in a file of its own, and table/list.cpp lists
// them. A description is only punctuation and quoting: RowFormatter writes the values.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "minegrid/base/list.hpp"
#include "minegrid/table/rows.hpp"

namespace minegrid {

using ColumnNames = std::vector<std::string>;

/// All the text of a table but its values.
struct Punctuation {
  std::string head;
  /// What goes before each value of a row, and lastly after the row.
  std::vector<std::string> around_values;
  std::string_view between_rows;
  std::string_view tail;
};

struct TableFormat {
  std::string_view name;        ///< As `--table` takes it.
  std::string_view extensions;  ///< In lower case and parted by spaces.
  Punctuation (*punctuation)(const ColumnNames& columns) = nullptr;
  std::string_view empty_value;
  /// A text or path as the table holds it. It is valid UTF-8 by now.
  std::string (*quote)(std::string_view text, Type type) = nullptr;
};

List<TableFormat> all_table_formats();

/// The default.
extern const TableFormat csv_table;

}  // namespace minegrid
