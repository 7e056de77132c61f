#include "commands/reader_options.hpp"

#include <algorithm>

#include "cli/values.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> origins() { return {"0", "1"}; }

}  // namespace

std::vector<Option> reader_options() {
  return {
      {.name = "from",
       .value = "FORMAT",
       .help = "The input's format, instead of detecting it",
       .choices = names_in(all_formats())},
      {"mine-chars", "S", "The symbols that are mines in text or JSON"},
      {"safe-chars", "S", "The symbols that are safe cells in text or JSON"},
      {"invert", "", "Swap mines and safe cells, for a mask that has them the other way round"},
      {"key", "NAME", "The member of a JSON object or .npz that holds the boards"},
      {.name = "origin",
       .value = "0|1",
       .help = "What a list of mine positions counts from, if its numbers fit both",
       .choices = origins()},
      {"board", "N", "Only the Nth board of a file"},
      {"strict", "", "Count a warning as a failed input"},
  };
}

InputOptions input_from(const Arguments& arguments) {
  const auto format = [](std::string_view name) {
    return all_formats()[choice_of(name, names_in(all_formats()))];
  };
  if (arguments.has("key") && arguments.text("key").empty()) throw UsageError("--key needs a name");
  return {.read = {.format = arguments.get("from", format).value_or(nullptr),
                   .mine_chars = arguments.text("mine-chars"),
                   .safe_chars = arguments.text("safe-chars"),
                   .invert = arguments.has("invert"),
                   .key = arguments.text("key"),
                   .origin = arguments.get("origin", one_of(origins()))},
          .strict = arguments.has("strict"),
          .board = arguments.get("board", positive_number)};
}

std::vector<Option> walk_options() {
  return {
      {.name = "include",
       .value = "GLOB",
       .help =
           "Take these files from directories and archives, whatever their extension. Repeatable",
       .repeats = true}};
}

WalkOptions walk_from(const Arguments& arguments) {
  if (std::ranges::count(arguments.operands, "-") > 1) {
    throw UsageError("standard input can be read only once");
  }
  return {
      .paths = arguments.operands, .include = arguments.all("include"), .enters_archives = true};
}

}  // namespace minegrid::cli
