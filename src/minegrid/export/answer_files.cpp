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

WriteOptions as_array_answers(WriteOptions output) {
  return as_answers(std::move(output), format_named("npy"), ".npy");
}

}  // namespace minegrid
