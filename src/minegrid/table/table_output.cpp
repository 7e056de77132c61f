#include "minegrid/table/table_output.hpp"

#include <algorithm>
#include <utility>

namespace minegrid {
namespace {

/// How each of our tables begins, in each format.
std::vector<std::string> starts_of_results() {
  const std::vector<ColumnNames> first_columns = {{"file", "board", "width"},
                                                  {"seed", "pattern", "density"},
                                                  {"width", "height"},
                                                  {"board", "row", "column", "kind"},
                                                  {"board", "row", "column", "cells"},
                                                  {"scaling", "threads"}};
  std::vector<std::string> starts;
  for (const TableFormat* format : all_table_formats()) {
    for (const ColumnNames& columns : first_columns) {
      const Punctuation punctuation = format->punctuation(columns);
      std::string& start = starts.emplace_back(punctuation.head + punctuation.around_values[0]);
      if (start.ends_with('\n')) start.pop_back();  // The real header may have more columns.
    }
  }
  return starts;
}

}  // namespace

TableHeadings headings_of(std::span<const Column> columns) {
  TableHeadings headings;
  headings.reserve(columns.size());
  for (const Column& column : columns) headings.push_back({std::string(column.name), column.type});
  return headings;
}

ColumnNames names_of(const TableHeadings& headings) {
  ColumnNames names(headings.size());
  std::ranges::transform(headings, names.begin(), &TableHeading::name);
  return names;
}

TableOutput::TableOutput(const TableDestination& destination, const ColumnNames& columns,
                         const Context& context)
    : output_(destination.path, context),
      punctuation_(destination.format->punctuation(columns)),
      formatter_(destination.formatter(columns)) {
  output_.make_durable();  // Its journal is removed as soon as it has been committed.
  output_.write(punctuation_.head);
}

void TableOutput::write(const Rows& rows) {
  std::string text;
  formatter_.append(rows, text);
  write_formatted(text);
}

void TableOutput::write_formatted(std::string_view rows) {
  if (rows.empty()) return;
  if (!std::exchange(has_rows_, true)) rows.remove_prefix(punctuation_.between_rows.size());
  output_.write(rows);
}

void TableOutput::commit() {
  output_.write(punctuation_.tail);
  output_.commit();
}

bool starts_like_results(std::string_view bytes) {
  static const std::vector<std::string> starts = starts_of_results();
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);  // Saved again by a spreadsheet.
  return std::ranges::any_of(starts, [&](const auto& start) { return bytes.starts_with(start); });
}

}  // namespace minegrid
