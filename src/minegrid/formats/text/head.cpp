#include "minegrid/formats/text/head.hpp"

#include "minegrid/base/text.hpp"

namespace minegrid {
namespace {

constexpr std::size_t most_filled_lines = max_title_lines + 64;
/// Lines of nothing but spaces and tabs may be rows, so some are kept.
constexpr std::size_t most_lines = 1024;
/// Of a wide board fewer rows will do, but at least two: the first may be column labels.
constexpr std::uint64_t enough_bytes = 256 << 10;
constexpr std::size_t long_line_bytes = 1 << 10;
constexpr std::size_t usual_lines = 24;

}  // namespace

Head read_head(TextLines& lines) {
  Head head;
  head.lines.reserve(usual_lines);
  // Until all lines have been looked at, their bytes may move. So the views are made last.
  std::vector<std::pair<std::size_t, std::size_t>> spans;
  spans.reserve(usual_lines);
  const bool is_decorated = !lines.decoration().is_none();
  const std::uint64_t start = lines.stream().offset();
  std::uint64_t end = start;
  std::size_t filled_lines = 0;
  std::size_t long_lines = 0;

  const auto is_left_out = [&](std::string_view text) {
    return text.empty() || (head.lines.size() >= most_lines && trimmed(text).empty());
  };
  for (std::optional<Line> line = lines.first();; line = lines.after(*line)) {
    if (line && is_left_out(lines.text(*line))) {
      line = lines.first_filled(line, [&](std::string_view text) {
        head.last_number += is_left_out(text) ? 1 : 0;
        return is_left_out(text);
      });
    }
    head.is_whole = !line;
    if (!line) break;
    ++head.last_number;
    const std::string_view text = lines.text(*line);
    head.lines.push_back({{}, line->number, line->position});
    spans.emplace_back(is_decorated ? head.cleaned.size() : line->start - start, text.size());
    if (is_decorated) head.cleaned.insert(head.cleaned.end(), text.begin(), text.end());
    end = line->end;
    filled_lines += trimmed(text).empty() ? 0 : 1;
    long_lines += text.size() >= long_line_bytes ? 1 : 0;
    if (filled_lines == most_filled_lines || (long_lines >= 2 && end - start > enough_bytes)) break;
  }

  head.raw = lines.stream().buffered().substr(0, end - start);
  const char* const bytes = is_decorated ? head.cleaned.data() : head.raw.data();
  for (std::size_t i = 0; i < spans.size(); ++i) {
    head.lines[i].text = {bytes + spans[i].first, spans[i].second};
  }
  return head;
}

}  // namespace minegrid
