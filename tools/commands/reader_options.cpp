#include "commands/reader_options.hpp"

#include <algorithm>

#include "cli/values.hpp"

namespace minegrid::cli {

std::vector<Option> reader_options() {
  return {
      {.name = "from",
       .value = "FORMAT",
       .help = "The input's format, instead of detecting it",
       .choices = names_in(all_formats())},
      {"mine-chars", "S", "The symbols that are mines in a text board"},
      {"safe-chars", "S", "The symbols that are safe cells in a text board"},
      {"board", "N", "Only the Nth board of a file"},
      {"strict", "", "Count a warning as a failed input"},
  };
}

InputOptions input_from(const Arguments& arguments) {
  const auto format = [](std::string_view name) {
    return all_formats()[choice_of(name, names_in(all_formats()))];
  };
  return {.read = {arguments.get("from", format).value_or(nullptr), arguments.text("mine-chars"),
                   arguments.text("safe-chars")},
          .strict = arguments.has("strict"),
          .board = arguments.get("board", positive_number)};
}

std::vector<Option> walk_options() {
  return {{.name = "include",
           .value = "GLOB",
           .help = "Take these files from directories, whatever their extension. Repeatable",
           .repeats = true}};
}

WalkOptions walk_from(const Arguments& arguments) {
  if (std::ranges::count(arguments.operands, "-") > 1) {
    throw UsageError("standard input can be read only once");
  }
  return {arguments.operands, arguments.all("include")};
}

}  // namespace minegrid::cli
