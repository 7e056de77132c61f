// The files inside an archive, one after another, as if it were a directory.
//
// A member is read to its end before it is given out, since only then is its checksum known. A
// small one keeps those bytes, and any thread or rank can parse them. A large one is read again by
// a second cursor, which also only moves forward. So the time is linear in the archive's size.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "minegrid/io/byte_stream.hpp"

namespace minegrid {

/// The content of one member.
struct Member {
  /// The archive's, with a number of the member's own in place of the inode.
  std::optional<FileVersion> version;
  std::string bytes;  ///< All of a small member.
  /// Opens a large member. One thread at a time may use it, in the order of the members.
  std::function<std::unique_ptr<ByteSource>()> open_large;

  /// The source cannot seek, and must not outlive the member.
  std::unique_ptr<ByteSource> open(const std::string& path) const;

  /// For messages between ranks. A large member stays with the rank that found it.
  void pack(std::string& out) const;
  void unpack(std::string_view& in);
};

struct FoundMember {
  std::string path;  ///< `archive/member`.
  std::optional<Member> member;
  std::string problem;  ///< Why there is no member. The path may then be the archive's.
};

class MemberWalk {
 public:
  struct Choice {
    /// Why a file with this path below the archive is left out; empty if it is taken. One that is
    /// taken and is itself an archive is entered.
    std::function<std::string_view(const std::string& name)> reason_to_pass;
    std::function<void(const std::string& path, std::string_view reason)> on_passed;
    /// If it is not empty, the only NumPy array that is taken is the one of this name.
    std::string key;
  };

  /// `archive` is at its start. Throws InputError.
  MemberWalk(ByteStream archive, Choice choice);
  ~MemberWalk();

  /// Whether the content is an archive's at all. Throws InputError.
  bool is_archive() const;

  /// Members come in the order in which they are stored. Faults come as problems, and so does an
  /// archive in which nothing was taken.
  std::optional<FoundMember> next();

 private:
  class OpenArchive;
  class EntryBytes;

  std::optional<FoundMember> next_taken();
  std::string_view reason_to_pass(const std::string& path);
  /// Returns nothing for an archive, which it enters.
  std::optional<Member> take(const std::string& path, std::uint64_t stated_size);
  void count_expanded(const std::string& path, std::uint64_t bytes);
  std::string why_nothing_was_taken() const;

  Choice choice_;
  std::vector<std::shared_ptr<OpenArchive>> archives_;  // The outermost is first.
  std::string path_;
  std::optional<FileVersion> version_;
  std::uint64_t bytes_allowed_ = 0;
  bool is_over_limit_ = false;
  std::uint64_t entries_ = 0;
  bool has_given_any_ = false;
  std::vector<std::string> first_passed_;
};

/// Whether a path is that of the NumPy array that `--key` names, as in `arrays.npz/mines.npy`.
bool is_array_named(std::string_view path, std::string_view key);

/// Whether a path has one of the extensions that a walk takes unless it is told otherwise.
bool has_walked_extension(std::string_view path);

/// Whether any part of a path starts with a dot.
bool is_hidden_member(std::string_view name);

/// The member that a path such as `boards.zip/a.txt` leads to; null if no part of the path is an
/// archive. Throws InputError if that archive lacks it.
std::unique_ptr<ByteSource> open_member(const std::string& path, const Context& context);

}  // namespace minegrid
