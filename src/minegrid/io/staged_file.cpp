#include "minegrid/io/staged_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>

#include "minegrid/io/file_id.hpp"

namespace minegrid {
namespace {

namespace fs = std::filesystem;

/// Follows links, even to a file that does not exist yet.
fs::path final_target(const std::string& path) {
  constexpr int most_links = 40;
  fs::path target = path;
  std::error_code problem;
  for (int links = 0; fs::is_symlink(target, problem); ++links) {
    if (links == most_links) {
      errno = ELOOP;
      throw_system_error("write", path);
    }
    target = target.parent_path() / fs::read_symlink(target, problem);
  }
  return target;
}

std::string path_through_proc(int descriptor) {
  return fmt::format("/proc/self/fd/{}", descriptor);
}

}  // namespace

StagedFile::StagedFile(const std::string& path) : target_(final_target(path)) {
  const fs::path directory = fs::path(target_).parent_path() / ".";
  thread_local std::mt19937_64 random{std::random_device()()};
  staging_path_ = directory / fmt::format(".minegrid-{:016x}.part", random());

  const auto existing = status_of(target_);
  replaces_ = existing.has_value();
  // Renaming needs no right to the file itself, but a write-protected one is meant to stay.
  if (replaces_ ? ::access(target_.c_str(), W_OK) != 0 : errno != ENOENT) {
    throw_system_error("write", path);
  }

  static const bool can_link_later = ::access("/proc/self/fd", F_OK) == 0;
  int descriptor =
      can_link_later ? ::open(directory.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
  if (descriptor < 0) {
    descriptor = ::open(staging_path_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    has_staging_path_ = descriptor >= 0;
  }
  file_ = Descriptor(descriptor, path);
  if (existing) ::fchmod(descriptor, existing->permissions);
}

StagedFile::~StagedFile() {
  if (has_staging_path_) ::unlink(staging_path_.c_str());
}

void StagedFile::publish() {
  // A crash must not trade the old file for a new one that never reached the disk.
  if (replaces_) file_.sync();
  if (!has_staging_path_) {
    has_staging_path_ = ::linkat(AT_FDCWD, path_through_proc(file_.get()).c_str(), AT_FDCWD,
                                 staging_path_.c_str(), AT_SYMLINK_FOLLOW) == 0;
    if (!has_staging_path_) throw_system_error("write", file_.name());
  }
  file_.close();
  if (::rename(staging_path_.c_str(), target_.c_str()) != 0) {
    throw_system_error("write", file_.name());
  }
  has_staging_path_ = false;
}

}  // namespace minegrid
