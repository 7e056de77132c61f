#include "commands/shared_options.hpp"

#include <fmt/format.h>

#include "cli/values.hpp"
#include "commands/output_names.hpp"

namespace minegrid::cli {
namespace {

std::vector<std::string_view> writable_format_names() {
  std::vector<std::string_view> names = names_in(all_formats());
  std::erase_if(names,
                [](std::string_view name) { return format_named(name)->encoding == nullptr; });
  return names;
}

}  // namespace

std::vector<std::string_view> simd_choices() {
  return {"auto", "portable", "sse4", "avx2", "avx512", "neon", "sve"};
}

std::vector<Option> general_options(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"output", "FILE", "Where to write; by default standard output. .gz or .zst compresses", 'o'},
      {"threads", "N", "Threads to use; by default the CPUs that this process may use", 'j'},
      {.name = "simd",
       .value = "NAME",
       .help = "The vector instructions to use",
       .choices = simd_choices()},
      {"quiet", "", "No progress, notes or closing summary", 'q'},
      {"verbose", "", "Show every warning, and name the files that were passed over"},
      {"help", "", "Show this help", 'h'},
  };
  for (const Option& option : own) *std::ranges::find(options, option.name, &Option::name) = option;
  return options;
}

std::vector<Option> writer_options() {
  return {{.name = "to",
           .value = "FORMAT",
           .help = "The format to write, with .gz or .zst added to compress; by default from the "
                   "output's extension, else fields. -o DIR/ writes a file for each board",
           .choices = writable_format_names()}};
}

WriteOptions writing_from(const Arguments& arguments) {
  WriteOptions options = destination_from(arguments);
  if (!arguments.has("to")) options.format = format_for_name(output_name(arguments));
  const auto format = [&](std::string_view name) {
    options.compression = take_compression(name, output_name(arguments));
    choice_of(name, writable_format_names());
    return format_named(name);
  };
  options.format = arguments.get("to", format).value_or(options.format);
  if (options.compression != Compression::none) refuse_terminal(options.path, "compressed data");
  if (options.format->encoding->is_binary) refuse_terminal(options.path, options.format->name);
  return options;
}

void refuse_terminal(const std::string& output, std::string_view kind) {
  if (is_terminal(output))
    throw UsageError(fmt::format("{} is not for a terminal; use -o FILE", kind));
}

}  // namespace minegrid::cli
