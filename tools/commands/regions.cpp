#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/selection_options.hpp"
#include "commands/shared_options.hpp"
#include "minegrid/labels/label_file.hpp"
#include "minegrid/labels/region_table.hpp"

namespace minegrid::cli {
namespace {

std::string input_path(const Arguments& arguments) {
  return arguments.operands.empty() ? "-" : arguments.operands[0];
}

/// Adds each board of the input to a RegionTable or a LabelFile.
RunTotals add_boards(Invocation& invocation, auto& output) {
  const Arguments& arguments = invocation.arguments;
  const InputOptions options = input_from(arguments);
  BoardFile file(input_path(arguments), options, invocation.context());
  invocation.console.expect_input({{file.path()}}, arguments.output());
  RunTotals totals;
  const auto add = [&](RowSource& board) {
    output.add(file.number(), board);
    ++totals.boards;
  };
  file.for_each_board(add, is_direct(arguments.output()));
  return totals;
}

RunTotals write_labels(Invocation& invocation, const RegionOptions& options) {
  const Arguments& arguments = invocation.arguments;
  check_output_name(output_name(arguments), "labels as an array", ".npy");
  refuse_terminal(arguments.output(), "npy");
  WriteOptions writing = destination_from(arguments);
  writing.inputs = ids_of({input_path(arguments)});
  LabelFile labels(input_path(arguments), writing, options, invocation.context());
  const RunTotals totals = add_boards(invocation, labels);
  labels.finish();
  return totals;
}

RunTotals write_regions(Invocation& invocation, const RegionOptions& options) {
  const Arguments& arguments = invocation.arguments;
  if (extension_of(arguments.output()) == ".npy" && !arguments.has("table")) {
    throw UsageError("the table of regions cannot be .npy; --labels writes their image as one");
  }
  const Conditions where = conditions_from(arguments, region_columns);
  const TableDestination destination = table_from(arguments);
  RegionTable table(destination, options, where, invocation.context());
  const RunTotals totals = add_boards(invocation, table);
  table.commit();
  return totals;
}

int run_regions(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  arguments.exclude("labels", {"where", "table"});
  if (arguments.has("name") && !arguments.has("labels")) throw UsageError("--name is for --labels");
  refuse_to_replace_input(arguments.output(), ids_of({input_path(arguments)}));
  const RegionOptions options{region_kind_from(arguments), topology_from(arguments)};
  return invocation.console.finish_briefly(
      (arguments.has("labels") ? write_labels : write_regions)(invocation, options));
}

}  // namespace

Command regions_command() {
  const std::vector<Option> own = {
      of_option("Which 8-connected groups; by default openings"),
      where_option("Only the regions that meet a condition, such as 'cells>=100'"),
      {"labels", "", "Write an .npy image of region numbers, as scipy.ndimage.label gives"},
      name_option(),
      wrap_option(),
      table_option()};
  return {"regions",
          {"[FILE]", 0, 1},
          "Write a row for each region of each board, with its first cell, size and box.",
          {{"The large openings", "board.pbm --where 'cells>=100' -o openings.csv"},
           {"Label the black pixels of any mask", "mask.pbm --of mines --labels -o labels.npy"}},
          joined({own, reader_options(), general_options()}),
          run_regions};
}

}  // namespace minegrid::cli
