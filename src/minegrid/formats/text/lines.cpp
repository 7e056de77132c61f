#include "minegrid/formats/text/lines.hpp"

#include "minegrid/formats/fetch/packing.hpp"

namespace minegrid {

std::optional<Line> TextLines::line_at(std::uint64_t start, std::uint64_t number) {
  const std::size_t ahead = start - stream_.offset();
  if (ahead > max_look_ahead_bytes) {
    fail(Place::text(number, 1), "found no board within the look-ahead limit of 257 MiB");
  }

  Line line{number, start};
  std::string_view rest;
  do {
    rest = stream_.peek(ahead + line.length + 1).substr(ahead + line.length);
    const std::size_t more = find_line_end(rest);
    line.length += more;
    if (line.length > max_line_bytes) {
      fail(line.place(max_line_bytes), "the line is longer than the limit of 2^27 bytes");
    }
    if (more < rest.size()) {
      const std::size_t end = ahead + line.length;
      const bool crlf = rest[more] == '\r' && stream_.peek(end + 2).substr(end, 2) == "\r\n";
      line.end = start + line.length + (crlf ? 2 : 1);
      return line;
    }
  } while (!rest.empty());

  line.end = start + line.length;
  while (text(line).ends_with('\x1a')) --line.length;
  return line.length > 0 ? std::optional(line) : std::nullopt;
}

}  // namespace minegrid
