#include "cli/warning_counts.hpp"

#include <fmt/format.h>

#include <utility>

#include "minegrid/base/text.hpp"

namespace minegrid::cli {
namespace {

constexpr std::uint64_t most_shown = 5;

/// Like warnings differ only in their numbers and in what they quote.
std::string kind_of(const std::string& cause) {
  std::string kind = cause.substr(0, cause.find(" '"));
  std::erase_if(kind, is_digit);
  return kind;
}

}  // namespace

bool WarningCounts::should_show(const std::string& cause) {
  Kind& kind = kinds_[kind_of(cause)];
  if (++kind.count == most_shown + 1) kind.example = cause;
  return kind.count <= most_shown;
}

std::vector<std::string> WarningCounts::take_unshown() {
  std::vector<std::string> lines;
  for (const auto& [name, kind] : std::exchange(kinds_, {})) {
    if (kind.count <= most_shown) continue;
    lines.push_back(fmt::format("{} more like this, which --verbose shows: {}",
                                kind.count - most_shown, kind.example));
  }
  return lines;
}

}  // namespace minegrid::cli
