#include "minegrid/io/file_id.hpp"

#include <sys/stat.h>

namespace minegrid {
namespace {

FileStatus converted(const struct stat& info) {
  using enum FileStatus::Kind;
  const auto seconds = static_cast<std::uint64_t>(info.st_mtim.tv_sec);
  return {.kind = S_ISREG(info.st_mode) ? regular : (S_ISDIR(info.st_mode) ? directory : special),
          .id = {info.st_dev, info.st_ino},
          .stamp = {static_cast<std::uint64_t>(info.st_size),
                    seconds * 1'000'000'000 + info.st_mtim.tv_nsec},
          .permissions = info.st_mode & 0777,
          .owner = info.st_uid,
          .group = info.st_gid};
}

}  // namespace

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat info {};
  if (::stat(path.c_str(), &info) != 0) return std::nullopt;
  return converted(info);
}

std::optional<FileStatus> status_of(int descriptor) {
  struct stat info {};
  if (::fstat(descriptor, &info) != 0) return std::nullopt;
  return converted(info);
}

}  // namespace minegrid
