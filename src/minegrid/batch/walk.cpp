#include "minegrid/batch/walk.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "minegrid/batch/journal.hpp"
#include "minegrid/formats/reader.hpp"
#include "minegrid/io/decompress.hpp"
#include "minegrid/io/output.hpp"
#include "minegrid/report/csv.hpp"

namespace minegrid {
namespace {

using enum FileStatus::Kind;

/// A link to a file is that file, even if it is missing; a link to a directory is not followed.
FileStatus::Kind kind_of(DIR* listing, const dirent& entry) {
  if (entry.d_type == DT_REG) return regular;
  if (entry.d_type == DT_DIR) return directory;
  struct stat info {};
  if (::fstatat(dirfd(listing), entry.d_name, &info, AT_SYMLINK_NOFOLLOW) == 0 &&
      S_ISDIR(info.st_mode)) {
    return directory;
  }
  return ::fstatat(dirfd(listing), entry.d_name, &info, 0) != 0 || S_ISREG(info.st_mode) ? regular
                                                                                         : special;
}

/// Opening every file for this test would hold up a large batch, so a name that only a board is
/// likely to have is spared it.
bool may_be_result(const std::string& path) {
  return format_of_extension(path).value_or(Format::csv) == Format::csv;
}

/// A file that cannot be read holds none: whoever reads it next will say why.
bool holds_results(const std::string& path) {
  try {
    return starts_like_results(decompressed(ByteStream(open_input(path))).peek(32));
  } catch (const InputError&) {
    return false;
  }
}

bool holds_boards(const std::string& path) {
  try {
    return open_boards(path, {}, nullptr)->next() != nullptr && !holds_results(path);
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::vector<FileId> ids_of(const std::vector<std::string>& paths) {
  std::vector<FileId> ids;
  for (const std::string& path : paths) {
    if (const auto status = path == "-" ? status_of(STDIN_FILENO) : status_of(path)) {
      ids.push_back(status->id);
    }
  }
  return ids;
}

Walk::Walk(const WalkOptions& options, std::string output)
    : options_(options), output_path_(std::move(output)) {}

bool Walk::is_earlier_result(const InputFile& file) const {
  return !file.for_leader && holds_results(file.path) &&
         std::ranges::find(options_.paths, file.path) == options_.paths.end();
}

std::optional<InputFile> Walk::next() {
  std::optional<InputFile> file = find_next();
  if (file) ++found_;
  if (found_ == 0) {
    throw Error(fmt::format("no board files in {} ({} passed over; --include takes other names)",
                            fmt::join(options_.paths, ", "), passed_over_));
  }
  return file;
}

std::optional<InputFile> Walk::find_next() {
  while (!listings_.empty() || next_path_ < options_.paths.size()) {
    std::string path;
    if (listings_.empty()) {
      path = options_.paths[next_path_++];
      const auto status = status_of(path);
      if (path == "-" || !status || status->kind != directory) {
        return InputFile{path, path == "-" || !status || status->kind != regular};
      }
      if (!path.ends_with('/')) path += '/';
    } else if (Listing& listing = listings_.back(); listing.names.empty()) {
      listings_.pop_back();
      continue;
    } else {
      path = listing.directory + listing.names.back();
      listing.names.pop_back();
      if (!path.ends_with('/')) {
        if (!may_be_result(path) || !holds_results(path)) {
          return InputFile{std::move(path)};
        }
        ++passed_over_;
        continue;
      }
    }
    if (auto unreadable = enter(std::move(path))) return unreadable;
  }
  return std::nullopt;
}

std::optional<InputFile> Walk::enter(std::string path) {
  const auto failure = [&] {
    return InputFile{path, false,
                     "cannot list the directory: " + std::generic_category().message(errno)};
  };
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(path.c_str()), ::closedir);
  if (!entries) return failure();
  // An output directory may have been made since the walk began.
  if (const auto status = output_ ? std::nullopt : output_status(output_path_))
    output_ = status->id;

  std::vector<std::string> names;
  while (const dirent* entry = (errno = 0, ::readdir(entries.get()))) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    const FileStatus::Kind kind = kind_of(entries.get(), *entry);
    const bool may_be_output =
        output_ && (entry->d_ino == output_->inode || entry->d_type != DT_REG);
    if (name[0] == '.' || kind == special || (kind == regular && !is_wanted(path, entry->d_name))) {
      ++passed_over_;
    } else if (may_be_output && is_output(path + entry->d_name)) {
      if (kind == regular && output_path_ != "-" && holds_boards(output_path_)) {
        throw Error(fmt::format("the output {} is also an input: it holds boards and lies in {}",
                                output_path_, path));
      }
      ++passed_over_;
    } else {
      names.emplace_back(name).append(kind == directory ? "/" : "");
    }
  }
  if (errno != 0) return failure();
  std::ranges::sort(names, std::greater());
  listings_.push_back({std::move(path), std::move(names)});
  return std::nullopt;
}

bool Walk::is_wanted(const std::string& parent, const char* name) const {
  const auto matches = [&](const std::string& glob) {
    if (glob.find('/') == std::string::npos) return ::fnmatch(glob.c_str(), name, 0) == 0;
    const std::size_t root = (listings_.empty() ? parent : listings_[0].directory).size();
    return ::fnmatch(glob.c_str(), (parent.substr(root) + name).c_str(), 0) == 0;
  };
  if (std::string_view(name).ends_with(Journal::extension)) return false;
  return options_.include.empty() ? has_board_extension(name)
                                  : std::ranges::any_of(options_.include, matches);
}

bool Walk::is_output(const std::string& path) const {
  const auto status = status_of(path);
  return status && status->id == output_;
}

}  // namespace minegrid
