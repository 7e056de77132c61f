#include "commands/shared_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>

#include "cli/values.hpp"
#include "minegrid/play/reveal.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> writable_format_names() {
  std::vector<std::string_view> names = format_names();
  std::erase_if(names,
                [](std::string_view name) { return !is_writable(format_named(name).value()); });
  return names;
}

Format format_among(const std::vector<std::string_view>& names, std::string_view name) {
  return format_named(names[choice_of(name, names)]).value();
}

std::vector<std::string_view> group_choices() {
  std::vector<std::string_view> names = names_of_groups();
  names.emplace_back("all");
  return names;
}

bool is_terminal(const std::string& output) {
  return (output == "-" || output == "/dev/stdout") && ::isatty(STDOUT_FILENO) != 0;
}

}  // namespace

std::vector<Option> general_options(const Option& threads) {
  return {
      {"output", "FILE", "Where to write; by default standard output. .gz or .zst compresses", 'o'},
      threads,
      {.name = "simd",
       .value = "NAME",
       .help = "The vector instructions to use",
       .choices = {"auto", "portable", "sse4", "avx2", "avx512", "neon"}},
      {"quiet", "", "No progress, notes or closing summary", 'q'},
      {"help", "", "Show this help", 'h'},
  };
}

std::vector<Option> reader_options() {
  return {
      {.name = "from",
       .value = "FORMAT",
       .help = "The input's format, instead of detecting it",
       .choices = format_names()},
      {"mine-chars", "S", "The symbols that are mines in a text board"},
      {"safe-chars", "S", "The symbols that are safe cells in a text board"},
      {"board", "N", "Only the Nth board of a file"},
      {"strict", "", "Count a warning as a failed input"},
  };
}

InputOptions input_from(const Arguments& arguments) {
  const auto format = [](std::string_view name) { return format_among(format_names(), name); };
  return {.read = {arguments.get("from", format), arguments.text("mine-chars"),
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

std::vector<Option> writer_options() {
  return {{.name = "to",
           .value = "FORMAT",
           .help = "The format to write, with .gz or .zst added to compress; by default from the "
                   "output's extension, else fields. -o DIR/ writes a file for each board",
           .choices = writable_format_names()}};
}

WriteOptions writing_from(const Arguments& arguments) {
  WriteOptions options{.path = arguments.output()};
  if (!names_directory(options.path)) {
    options.format = format_of_extension(options.path).value_or(Format::fields);
    options.compression = compression_of(options.path);
  }
  const auto format = [&](std::string_view name) {
    const Compression compression = compression_of(name);
    if (compression != Compression::none) options.compression = compression;
    name.remove_suffix(suffix_of(compression).size());
    return format_among(writable_format_names(), name);
  };
  options.format = arguments.get("to", format).value_or(options.format);
  if (options.compression != Compression::none) refuse_terminal(options.path, "compressed data");
  if (options.format >= Format::pbm) refuse_terminal(options.path, name_of(options.format));
  return options;
}

std::vector<Option> report_options() {
  std::vector<std::string_view> columns;
  std::ranges::transform(columns_for({true, true, true, true}), std::back_inserter(columns),
                         &Column::name);
  return {
      {.name = "with",
       .value = "LIST",
       .help = "Extra groups of columns, separated by commas",
       .choices = group_choices(),
       .repeats = true},
      {"summary", "",
       "Mean, deviation, minimum and maximum for each kind of board, in place of rows"},
      {.name = "histogram",
       .value = "COLUMN",
       .help = "How many boards have each value, in place of rows",
       .choices = columns},
      {"resume", "", "Continue the interrupted run that had the same -o FILE"},
  };
}

ReportOptions report_from(const Arguments& arguments) {
  arguments.exclude("summary", {"histogram"});
  ReportOptions options;
  for (const std::string& list : arguments.all("with")) {
    for (const std::size_t group :
         Arguments::parsed("with", list, list_of(one_of(group_choices())))) {
      add_group(options.extras, group_choices()[group]);
    }
  }
  if (arguments.has("summary")) options.kind = ReportOptions::Kind::summary;
  if (const auto column = arguments.get("histogram", column_named)) {
    options.kind = ReportOptions::Kind::histogram;
    options.histogram_column = column->name;
  }
  return options;
}

Destination destination_from(const Arguments& arguments) {
  return {arguments.output(), arguments.has("resume")};
}

void refuse_terminal(const std::string& output, std::string_view kind) {
  if (is_terminal(output))
    throw UsageError(fmt::format("{} is not for a terminal; use -o FILE", kind));
}

SingleInput::SingleInput(Invocation& invocation)
    : options_(input_from(invocation.arguments)),
      file_(invocation.arguments.input(), options_,
            [&console = invocation.console](const std::string& text) { console.warning(text); }) {
  refuse_to_replace_input(invocation.arguments.output(), ids_of({file_.path()}));
  invocation.console.expect_input({{file_.path()}}, invocation.arguments.output());
}

RunTotals SingleInput::for_each_board(const std::function<void(RowSource&)>& visit) {
  RunTotals totals;
  for (; RowSource* board = file_.next(); ++totals.boards) visit(*board);
  return totals;
}

BitRows SingleInput::whole(RowSource& board) const {
  // Rows are padded, so a narrow board needs far more memory than its cells suggest.
  constexpr std::uint64_t most_rows = 1 << 22;
  const std::uint64_t row_limit = std::min(play_cell_limit / board.width(), most_rows);
  std::optional<BitRows> rows = read_whole(board, row_limit * board.width());
  if (rows) return std::move(*rows);
  throw InputError(
      file_.path(), {},
      fmt::format("board {} is over the limit of {} cells and {} rows for work that needs it whole",
                  file_.number(), play_cell_limit, most_rows));
}

}  // namespace minegrid::cli
