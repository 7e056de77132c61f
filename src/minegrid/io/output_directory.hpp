// A directory that gets many files, as with -o DIR/. Their names come from users' templates and
// from the names of inputs, so each is checked before anything is written under it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>

#include "minegrid/base/context.hpp"
#include "minegrid/io/output.hpp"

namespace minegrid {

/// A name that this run has already given to another file.
class NameTaken : public Error {
 public:
  using Error::Error;
};

struct HashFileId {
  std::size_t operator()(const FileId& id) const noexcept { return id.inode ^ id.device << 40; }
};
using FileIds = std::unordered_set<FileId, HashFileId>;

/// Says whether a file is one that the run reads.
using IsInput = std::function<bool(const FileId&)>;

class OutputDirectory {
 public:
  OutputDirectory(std::string path, IsInput is_input);

  /// The path for a new file, whose folders are created if they are missing. Throws Error if it
  /// would lie outside the directory, even through a link, or would replace an input. Throws
  /// NameTaken if it would replace a file of this run.
  std::string path_for(const std::string& name);
  /// Commits the file for the last such path.
  void commit(Output& file);

  std::uint64_t file_count() const { return file_count_; }
  bool has_written(const std::string& path) const;

  /// Says how many files were replaced, and how many remain from earlier runs. Those are known by
  /// their names.
  void report(const std::function<bool(std::string_view name)>& is_like_ours,
              Listener& listener) const;

 private:
  void enter(const std::string& folder);
  void check_inside(const std::string& path) const;

  std::string path_;
  IsInput is_input_;
  std::string real_path_;  // Without links, and with a final slash. Empty before the first file.
  bool is_new_ = false;
  std::string folder_;  // Of the last file.
  std::string last_file_;
  FileIds written_;  // Not by name, since a file system may take several names for one.
  std::uint64_t file_count_ = 0;
  std::uint64_t replaced_ = 0;
};

}  // namespace minegrid
