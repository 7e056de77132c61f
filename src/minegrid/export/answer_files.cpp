#include "minegrid/export/answer_files.hpp"

#include <fmt/format.h>

#include <utility>

namespace minegrid {
namespace {

constexpr Encoding text_encoding;
const Format text_answers{.name = "text", .encoding = &text_encoding};

WriteOptions as_answers(WriteOptions output, const Format* format, std::string_view extension) {
  output.format = format;
  DirectoryLayout& layout = output.directory;
  const NameTemplate name =
      layout.name.value_or(NameTemplate(fmt::format("{{stem}}{}", extension)));
  layout.per_file = name.has(NameTemplate::Field::board) ? 1 : DirectoryLayout::whole_input;
  layout.name = name;
  return output;
}

}  // namespace

WriteOptions as_text_answers(WriteOptions output, std::string_view between,
                             std::string_view extension) {
  output.framing.between = between;
  return as_answers(std::move(output), &text_answers, extension);
}

WriteOptions as_table_answers(WriteOptions output, const TableFormat& table,
                              const Punctuation& punctuation) {
  output.framing = {.head = punctuation.head, .tail = std::string(punctuation.tail)};
  const std::string_view extension = table.extensions.substr(0, table.extensions.find(' '));
  return as_text_answers(std::move(output), punctuation.between_rows, extension);
}

void RowsOfBoard::write(std::string_view rows) {
  if (!rows.empty()) write_(rows.substr(std::exchange(skipped_, 0)));
}

WriteOptions as_array_answers(WriteOptions output, const Format* format) {
  return as_answers(std::move(output), format, ".npy");
}

}  // namespace minegrid
