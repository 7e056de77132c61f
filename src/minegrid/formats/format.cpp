#include "minegrid/formats/format.hpp"

#include <algorithm>

#include "minegrid/base/text.hpp"
#include "minegrid/io/compressor.hpp"

namespace minegrid {

std::string extension_of(std::string_view path) {
  path.remove_suffix(suffix_of(compression_of(path)).size());
  const std::size_t dot = path.find_last_of("./");
  if (dot == std::string_view::npos || path[dot] == '/') return "";
  std::string extension(path.substr(dot));
  std::ranges::transform(extension, extension.begin(), to_lower);
  return extension;
}

bool is_among(std::string_view extension, std::string_view extensions) {
  while (!extensions.empty()) {
    const std::string_view first = extensions.substr(0, extensions.find(' '));
    if (first == extension) return true;
    extensions.remove_prefix(std::min(first.size() + 1, extensions.size()));
  }
  return false;
}

const Format* format_of_extension(std::string_view path) {
  const std::string extension = extension_of(path);
  for (const Format* format : all_formats()) {
    if (is_among(extension, format->extensions)) return format;
  }
  return nullptr;
}

}  // namespace minegrid
