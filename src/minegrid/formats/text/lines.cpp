#include "minegrid/formats/text/lines.hpp"

#include "minegrid/base/text.hpp"
#include "minegrid/formats/fetch/packing.hpp"

namespace minegrid {
namespace {

constexpr std::string_view too_long = "the line is longer than the limit of 2^27 bytes";

/// The position after `text`, which does not end between a CR and its LF.
TextPosition advanced(TextPosition position, std::string_view text) {
  for (std::size_t end = 0; (end = find_line_end(text)) < text.size();) {
    text.remove_prefix(end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
    ++position.line;
    position.column = 1;
  }
  position.column += static_cast<std::uint32_t>(text.size());
  return position;
}

}  // namespace

std::optional<Line> TextLines::line_at(std::uint64_t start, std::uint64_t number,
                                       TextPosition position) {
  if (decoration_.keeps_lines()) return whole_line_at(start, number, position);
  while (true) {
    const std::optional<Line> line = decoration_.cut == Cut::lines
                                         ? whole_line_at(start, number, position)
                                         : piece_at(start, number, position);
    if (!line || !is_only_decoration(*line)) return line;
    start = line->end;
    position = line->end_position;
  }
}

std::size_t TextLines::bytes_ahead(std::uint64_t start, TextPosition position) const {
  const std::size_t ahead = start - stream_.offset();
  if (ahead > max_look_ahead_bytes) {
    fail(position.place(), "found no board within the look-ahead limit of 257 MiB");
  }
  return ahead;
}

std::optional<Line> TextLines::whole_line_at(std::uint64_t start, std::uint64_t number,
                                             TextPosition position) {
  const std::size_t ahead = bytes_ahead(start, position);
  std::size_t length = 0;
  std::size_t end_bytes = 0;
  for (std::string_view rest; end_bytes == 0;) {
    rest = stream_.peek(ahead + length + 1).substr(ahead + length);
    if (rest.empty()) break;
    const std::size_t more = find_line_end(rest);
    length += more;
    if (length > max_line_bytes) fail(position.place(max_line_bytes), std::string(too_long));
    if (more == rest.size()) continue;
    const std::size_t end = ahead + length;
    end_bytes = rest[more] == '\r' && stream_.peek(end + 2).substr(end, 2) == "\r\n" ? 2 : 1;
  }

  const std::uint64_t end = start + length + end_bytes;
  if (end_bytes == 0) {
    while (stream_.buffered().substr(ahead, length).ends_with('\x1a')) --length;
    if (length == 0) return std::nullopt;
  }
  return Line{number, start, length, end, position, {position.line + 1}};
}

// The window is doubled until a piece ends so far before its end that more text would not matter.
std::optional<Line> TextLines::piece_at(std::uint64_t start, std::uint64_t number,
                                        TextPosition position) {
  const std::size_t ahead = bytes_ahead(start, position);
  for (std::size_t size = 4 * piece_sight_bytes; size <= max_line_bytes; size *= 2) {
    const std::string_view window = stream_.head(ahead + size).substr(ahead);
    const std::optional<Piece> piece = decoration_.first_piece(window, position.depth);
    const bool is_last_window = window.size() < size;
    if (!is_last_window && (!piece || piece->end + piece_sight_bytes > size)) continue;
    if (!piece) {
      if (position.depth == 0) return std::nullopt;
      fail(advanced(position, window).place(), "found the end of the input inside a bracket");
    }
    Line line{number, start + piece->start, piece->length, start + piece->end};
    line.position = advanced(position, window.substr(0, piece->start));
    line.end_position =
        advanced(line.position, window.substr(piece->start, piece->end - piece->start));
    line.end_position.depth = piece->depth;
    return line;
  }
  fail(position.place(), std::string(too_long));
}

bool TextLines::is_only_decoration(const Line& line) const {
  if (decoration_.cut != Cut::lines) {
    return decoration_.is_pasted && !trimmed(raw_text(line)).empty() && trimmed(text(line)).empty();
  }
  return line.position.line == decoration_.empty_heading_line ||
         decoration_.is_rule(raw_text(line));
}

std::string_view TextLines::cleaned_text(const Line& line) const {
  if (line.length == 0) return raw_text(line);
  if (cleaned_start_ != line.start) cleaned_ = decoration_.cleaned(raw_text(line));
  cleaned_start_ = line.start;
  return cleaned_;
}

void TextLines::fail_too_many_blanks(const Line& line) const {
  fail(line.place(), "found more blank lines in a row than the limit of 1000000");
}

}  // namespace minegrid
