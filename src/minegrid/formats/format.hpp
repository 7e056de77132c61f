// The file formats, with their names and extensions.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace minegrid {

enum class Format {
  swea,
  fields,
  game,
  games,
  grid,
  csv,
  pbm,
  npy,
  mbf,
  avf,
  rmv,
  mvf,
  evf,
  rawvf
};

std::string_view name_of(Format format);
std::optional<Format> format_named(std::string_view name);
std::vector<std::string_view> format_names();

/// Replays can only be read.
bool is_writable(Format format);

/// What a path's extension suggests, in any letter case and ignoring a final `.gz` or `.zst`. The
/// extensions that the judges' text formats share give `fields`.
std::optional<Format> format_of_extension(std::string_view path);

/// Whether a directory walk should take this file.
bool has_board_extension(std::string_view path);

}  // namespace minegrid
