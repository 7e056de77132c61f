#include "commands/commands.hpp"
#include "commands/output_names.hpp"
#include "commands/reader_options.hpp"
#include "commands/selection_options.hpp"
#include "commands/shared_options.hpp"
#include "commands/single_input.hpp"
#include "minegrid/labels/label_file.hpp"
#include "minegrid/labels/region_table.hpp"

namespace minegrid::cli {
namespace {

RunTotals write_labels(Invocation& invocation, const RegionOptions& options) {
  const std::string path = invocation.arguments.output();
  WriteOptions writing{.path = path};
  if (!names_directory(path)) {
    check_output_name(path, "labels as an array", ".npy");
    refuse_terminal(path, "npy");
    writing.compression = compression_of(path);
  }
  SingleInput input(invocation);
  writing.inputs = ids_of({input.file().path()});
  LabelFile labels(writing, options, invocation.context());
  const RunTotals totals =
      input.for_each_board([&](RowSource& board) { labels.add(input.file().number(), board); });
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
  SingleInput input(invocation);
  RegionTable table(destination, options, where, invocation.context());
  const RunTotals totals =
      input.for_each_board([&](RowSource& board) { table.add(input.file().number(), board); });
  table.commit();
  return totals;
}

int run_regions(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  arguments.exclude("labels", {"where", "table"});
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
