// Reads boards from bytes in the two ways that must always agree.
#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "minegrid/formats/reader.hpp"
#include "support/picture.hpp"

namespace minegrid::test {

/// Like a pipe: it cannot seek, and delivers from one to `longest_piece` bytes at a time.
std::unique_ptr<ByteSource> piecewise_input(std::string_view bytes, std::string name = "input",
                                            std::size_t longest_piece = 7);

/// The solved board: each safe cell is replaced by its count of neighbouring mines.
Picture with_counts(const Picture& board);

/// Everything that came of one input.
struct Reading {
  std::vector<Picture> boards;
  std::vector<Picture> opened;
  std::vector<std::uint64_t> stated_clicks;
  std::vector<std::string> warnings;  ///< Like the error, as `LINE:COLUMN: cause`.
  std::string error;
  std::uint64_t fetched_rows = 0;
  std::uint64_t repeated_boards = 0;
  bool was_too_large = false;  ///< It was given up after `cell_limit` cells.
};

/// Fetches each board's rows for as long as the source allows, and reads the rest in order.
Reading read_boards(std::unique_ptr<ByteSource> bytes, const ReadOptions& options = {},
                    std::uint64_t cell_limit = 1 << 26);

/// Reads the bytes both as a file and as a pipe. Throws std::logic_error if the two differ in
/// anything but where and how they word an error.
Reading read_both_ways(std::string_view bytes, const ReadOptions& options = {},
                       const std::string& name = "input", std::uint64_t cell_limit = 1 << 26);

}  // namespace minegrid::test
