#include "minegrid/io/numbered_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace minegrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t least_digits = 6;

/// Whether some run may have chosen this name, whatever its format and its number of boards.
bool is_numbered(std::string_view name) {
  const std::size_t digits = name.find_first_not_of("0123456789");
  return digits != std::string_view::npos && digits >= least_digits && name[digits] == '.';
}

}  // namespace

NumberedFiles::NumberedFiles(std::string directory, std::uint64_t highest_number,
                             std::string ending)
    : directory_(std::move(directory)),
      digits_(std::max(least_digits, std::to_string(highest_number).size())),
      ending_(std::move(ending)) {}

std::string NumberedFiles::path_for(std::uint64_t number) {
  if (!std::exchange(has_begun_, true)) {
    std::error_code problem;
    is_new_ = fs::create_directories(directory_, problem);
    if (problem) throw Error(fmt::format("cannot create {}: {}", directory_, problem.message()));
  }
  return fs::path(directory_) / fmt::format("{:0{}}{}", number, digits_, ending_);
}

void NumberedFiles::commit(Output& file) {
  file.commit();
  ++written_;
  replaced_ += file.replaces() ? 1 : 0;
}

void NumberedFiles::report(Listener& listener) const {
  if (is_new_) return;
  const std::uint64_t stale = std::max(count_numbered_files(), written_) - written_;
  const std::string replaced =
      fmt::format("replaced {} file{}", replaced_, replaced_ == 1 ? "" : "s");
  if (stale > 0) {
    listener.warning({directory_,
                      {},
                      fmt::format("{}; {} from an earlier run {} among the new", replaced, stale,
                                  stale == 1 ? "remains" : "remain")});
  } else if (replaced_ > 0) {
    listener.note(fmt::format("{}: {}", directory_, replaced));
  }
}

std::uint64_t NumberedFiles::count_numbered_files() const {
  std::uint64_t count = 0;
  std::error_code problem;
  for (fs::directory_iterator entry(directory_, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    count += is_numbered(entry->path().filename().native()) ? 1 : 0;
  }
  return count;
}

}  // namespace minegrid
