// Cuts text into lines, whatever ends them: LF, CRLF, a bare CR, a final Ctrl-Z or nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "minegrid/io/byte_stream.hpp"

namespace minegrid {

/// Enough for the widest board with a separator after each cell.
inline constexpr std::size_t max_line_bytes = std::size_t{1} << 27;
/// No line that starts further ahead than this is looked at.
inline constexpr std::size_t max_look_ahead_bytes = 2 * max_line_bytes + (1 << 20);
inline constexpr std::uint64_t max_blank_lines = 1'000'000;

/// A line that has been seen but not passed. It holds offsets, since looking further may move it.
struct Line {
  std::uint64_t number = 0;  ///< Counts from 1.
  std::uint64_t start = 0;
  std::size_t length = 0;  ///< Without the line end.
  std::uint64_t end = 0;   ///< Where the next line starts.

  Place place(std::size_t index = 0) const { return Place::text(number, index + 1); }
};

class TextLines {
 public:
  explicit TextLines(ByteStream stream) : stream_(std::move(stream)) {}

  ByteStream& stream() { return stream_; }

  /// The number of the first line that has not been passed.
  std::uint64_t number() const { return number_; }

  /// That line and those after it; nothing at the end of the text.
  std::optional<Line> first() { return line_at(stream_.offset(), number_); }
  std::optional<Line> after(const Line& line) { return line_at(line.end, line.number + 1); }

  /// The view lasts until another line is looked at.
  std::string_view text(const Line& line) const {
    return stream_.buffered().substr(line.start - stream_.offset(), line.length);
  }

  /// Passes everything up to the end of `line`.
  void pass(const Line& line) { move_to(line.end, line.number + 1); }

  /// Goes on at the start of a line, which is at hand unless the input can seek.
  void move_to(std::uint64_t offset, std::uint64_t number) {
    stream_.seek(offset);
    number_ = number;
  }

  [[noreturn]] void fail(const Place& place, std::string cause) const {
    stream_.fail(place, std::move(cause));
  }

 private:
  std::optional<Line> line_at(std::uint64_t start, std::uint64_t number);

  ByteStream stream_;
  std::uint64_t number_ = 1;
};

}  // namespace minegrid
