#include "commands/output_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/format.hpp"
#include "minegrid/table/table_format.hpp"

namespace minegrid::cli {
namespace {

/// Formats that people may well hope for, beyond those of our own lists.
constexpr std::string_view other_extensions =
    ".xlsx .xls .xlsm .ods .parquet .feather .arrow .orc .avro .h5 .hdf5 .nc .mat .npz .pkl "
    ".pickle "
    ".rds .rdata .db .sqlite .sqlite3 .xml .html .htm .yaml .yml .toml .md .tex .doc .docx .pdf "
    ".svg "
    ".eps .ps .png .jpg .jpeg .gif .bmp .webp .tif .tiff .pgm .ppm .pnm .zip .tar .tgz .7z .rar "
    ".bz2 "
    ".xz .lz4 .br .gz .zst";

bool is_well_known(const std::string& path) {
  const std::string extension = extension_of(path);
  return is_among(extension, other_extensions) || format_of_extension(path) != nullptr ||
         std::ranges::any_of(all_table_formats(), [&](const TableFormat* format) {
           return is_among(extension, format->extensions);
         });
}

}  // namespace

Option name_option() {
  return {
      "name", "TEMPLATE",
      "Names the files of -o DIR/, from {n} (the file's number), {stem} (its source's path) and "
      "{board}. {n:03} sets a width"};
}

std::string output_name(const Arguments& arguments) {
  return names_directory(arguments.output()) ? arguments.text("name") : arguments.output();
}

WriteOptions destination_from(const Arguments& arguments) {
  const auto name = [](std::string_view text) { return NameTemplate(text); };
  if (arguments.has("name") && !names_directory(arguments.output())) {
    throw UsageError("--name is for the files of -o DIR/, where DIR ends in a slash");
  }
  return {.path = arguments.output(),
          .compression = compression_of(output_name(arguments)),
          .directory = {.name = arguments.get("name", name)}};
}

void check_output_name(const std::string& path, std::string_view content,
                       std::string_view writable) {
  const std::string extension = extension_of(path);
  if (is_among(extension, writable) || !is_well_known(path)) return;
  throw Error(fmt::format("cannot write {}: this command writes {} ({}), not {}", path, content,
                          fmt::join(split(trimmed(writable), ' '), ", "), extension));
}

bool asks_for_array(const Arguments& arguments) {
  const std::string path = output_name(arguments);
  check_output_name(path, "text or an array", fmt::format("{} .npy", text_extensions));
  return extension_of(path) == ".npy";
}

}  // namespace minegrid::cli
