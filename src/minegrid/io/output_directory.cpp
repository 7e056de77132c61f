#include "minegrid/io/output_directory.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "minegrid/io/name_template.hpp"
#include "minegrid/io/paths.hpp"

namespace minegrid {
namespace {

namespace fs = std::filesystem;

/// Returns whether it was missing.
bool create_folder(const std::string& path) {
  std::error_code problem;
  const bool is_new = fs::create_directories(path, problem);
  if (problem)
    throw SystemError(fmt::format("cannot create {}: {}", path, problem.message()), problem);
  return is_new;
}

/// With a final slash, so that it is the start of exactly the paths below it.
std::string without_links(const std::string& path) {
  std::error_code problem;
  const fs::path real = fs::weakly_canonical(path, problem);
  if (problem)
    throw SystemError(fmt::format("cannot write {}: {}", path, problem.message()), problem);
  return real / "";
}

}  // namespace

OutputDirectory::OutputDirectory(std::string path, IsInput is_input)
    : path_(std::move(path)), is_input_(std::move(is_input)) {}

std::string OutputDirectory::path_for(const std::string& name) {
  if (!is_name_below(name)) {
    throw Error(fmt::format("'{}' is not the name of a file inside {}", name, path_));
  }
  std::string path = fs::path(path_) / name;
  enter(directory_of(path));
  if (const std::optional<FileStatus> old = status_of(path)) {
    if (written_.contains(old->id)) throw NameTaken(path);
    if (is_input_(old->id)) throw Error("the output " + path + " is also an input");
  }
  if (std::error_code ignored; fs::is_symlink(path, ignored)) check_inside(path);
  last_file_ = path;
  return path;
}

void OutputDirectory::enter(const std::string& folder) {
  if (real_path_.empty()) {
    is_new_ = create_folder(path_);
    real_path_ = without_links(path_);
  }
  if (folder == folder_) return;
  check_inside(folder);
  create_folder(folder);
  folder_ = folder;
}

void OutputDirectory::check_inside(const std::string& path) const {
  if (without_links(final_target(path)).starts_with(real_path_)) return;
  throw Error(fmt::format("cannot write {}: a link there leads outside {}", path, path_));
}

void OutputDirectory::commit(Output& file) {
  file.commit();
  if (const std::optional<FileStatus> status = status_of(last_file_)) written_.insert(status->id);
  ++file_count_;
  replaced_ += file.replaces() ? 1 : 0;
}

bool OutputDirectory::has_written(const std::string& path) const {
  const std::optional<FileStatus> status = status_of(path);
  return status && written_.contains(status->id);
}

void OutputDirectory::report(const std::function<bool(std::string_view)>& is_like_ours,
                             Listener& listener) const {
  if (is_new_) return;
  std::uint64_t stale = 0;
  std::error_code problem;
  for (fs::directory_iterator entry(path_, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    stale += is_like_ours(entry->path().filename().native()) && !has_written(entry->path()) ? 1 : 0;
  }
  const std::string replaced =
      fmt::format("replaced {} file{}", replaced_, replaced_ == 1 ? "" : "s");
  if (stale > 0) {
    listener.warning({path_,
                      {},
                      fmt::format("{}; {} from an earlier run {} among the new", replaced, stale,
                                  stale == 1 ? "remains" : "remain")});
  } else if (replaced_ > 0) {
    listener.note(fmt::format("{}: {}", path_, replaced));
  }
}

}  // namespace minegrid
