#include "commands/check_option.hpp"

#include <algorithm>

#include "commands/export_options.hpp"
#include "commands/output_names.hpp"
#include "commands/shared_options.hpp"

namespace minegrid::cli {
namespace {

/// Where the answers lie, said as if they were to be written.
WriteOptions checked_from(Arguments arguments, const Files& files) {
  arguments.exclude("check", {"output", "keep-going"});
  const std::string path = arguments.text("check");
  if (path == "-" &&
      (std::ranges::count(files.walk.paths, "-") > 0 || arguments.text("files-from") == "-" ||
       arguments.text("clicks-from") == "-")) {
    throw UsageError("standard input can be read only once");
  }
  if (arguments.has("name") && !names_directory(path))
    throw UsageError("--name is for the files of -o DIR/ or --check DIR/");
  arguments.values["output"] = {path};
  if (extension_of(output_name(arguments)) == ".npy")
    throw UsageError("--check compares answers as text, not arrays");
  return {.path = path, .directory = {.name = arguments.get("name", [](std::string_view text) {
                          return NameTemplate(text);
                        })}};
}

}  // namespace

Option check_option() {
  return {"check", "FILE",
          "Compare these answers with the right ones, and name the first that is wrong. A "
          "directory has a file for each input"};
}

int write_or_check(Invocation& invocation, const Files& files, AnswerLayout layout,
                   const ExportAnswers& export_answers) {
  const Arguments& arguments = invocation.arguments;
  if (!arguments.has("check")) {
    return finish_export(invocation,
                         export_answers(files, destination_from(arguments), invocation.context()));
  }
  const RunTotals totals = check_answer_files(files, export_answers, layout,
                                              checked_from(arguments, files), invocation.context());
  if (totals.failed_files == 0) invocation.console.note("all answers are right");
  return finish_export(invocation, totals);
}

}  // namespace minegrid::cli
