#include "minegrid/formats/format.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "minegrid/formats/ascii.hpp"

namespace minegrid {
namespace {

/// In the order of the enumeration.
constexpr std::array<std::string_view, 14> names = {"swea", "fields", "game", "games", "grid",
                                                    "csv",  "pbm",    "npy",  "mbf",   "avf",
                                                    "rmv",  "mvf",    "evf",  "rawvf"};

constexpr std::array<std::pair<std::string_view, Format>, 14> extensions = {{
    {".txt", Format::fields},
    {".in", Format::fields},
    {".dat", Format::fields},
    {".csv", Format::csv},
    {".tsv", Format::csv},
    {".pbm", Format::pbm},
    {".npy", Format::npy},
    {".mbf", Format::mbf},
    {".abf", Format::mbf},
    {".avf", Format::avf},
    {".rmv", Format::rmv},
    {".mvf", Format::mvf},
    {".evf", Format::evf},
    {".rawvf", Format::rawvf},
}};

std::string_view extension_of(std::string_view path) {
  return path.substr(std::min(path.rfind('.'), path.size()));
}

}  // namespace

std::string_view name_of(Format format) { return names.at(static_cast<std::size_t>(format)); }

std::optional<Format> format_named(std::string_view name) {
  const auto* const found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Format>(found - names.begin());
}

std::vector<std::string_view> format_names() { return {names.begin(), names.end()}; }

bool is_writable(Format format) { return format <= Format::mbf; }

std::optional<Format> format_of_extension(std::string_view path) {
  std::string_view last = extension_of(path);
  if (equal_ignoring_case(last, ".gz") || equal_ignoring_case(last, ".zst")) {
    last = extension_of(path.substr(0, path.size() - last.size()));
  }
  for (const auto& [extension, format] : extensions) {
    if (equal_ignoring_case(last, extension)) return format;
  }
  return std::nullopt;
}

bool has_board_extension(std::string_view path) { return format_of_extension(path).has_value(); }

}  // namespace minegrid
