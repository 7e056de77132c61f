// A file that takes its name only once it is complete.
#pragma once

#include <string>

#include "minegrid/io/descriptor.hpp"

namespace minegrid {

/// Where the file system allows, the file has no name at all until then, so not even SIGKILL leaves
/// a piece of it behind. Whatever had the name before is untouched until publish().
class StagedFile {
 public:
  /// A link is followed: what it points to will be replaced, and the link kept.
  explicit StagedFile(const std::string& path);
  StagedFile(const StagedFile&) = delete;
  ~StagedFile();

  Descriptor& file() { return file_; }
  /// Makes publish() leave the target alone, and take its name with `suffix` added.
  void add_to_name(std::string_view suffix) { target_ += suffix; }
  void publish();

 private:
  std::string target_;
  std::string staging_path_;
  bool has_staging_path_ = false;
  bool replaces_ = false;
  Descriptor file_;
};

}  // namespace minegrid
