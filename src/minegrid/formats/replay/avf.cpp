// Arbiter's replays: a level, the mines, some opaque bytes, and a stamp such as
// `[2|...|B212T47.5]`.

#include <fmt/format.h>

#include <array>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/replay/player_files.hpp"

namespace minegrid {
namespace {

constexpr std::size_t level_offset = 5;
constexpr std::size_t beginner = 3;
constexpr std::size_t custom = 6;
constexpr std::size_t stamp_range = 1024;

struct Level {
  Shape shape;
  std::size_t mine_count = 0;
  std::size_t mines_offset = level_offset + 1;
};

bool is_level(std::size_t code) { return code >= beginner && code <= custom; }

Level read_level(FileHead& head) {
  constexpr std::array<Level, 3> standard = {{{{8, 8}, 10}, {{16, 16}, 40}, {{30, 16}, 99}}};
  const std::size_t code = head.u8(level_offset);
  if (code == custom) return {{head.u8(6) + 1, head.u8(7) + 1}, head.u16(8), 10};
  return standard.at(code - beginner);
}

/// A lone `[` is not enough, since the opaque bytes can hold one.
std::optional<std::size_t> find_stamp(FileHead& head, const Level& level) {
  const std::array start = {'[', static_cast<char>('0' + head.u8(level_offset) - beginner), '|'};
  return head.find({start.data(), start.size()}, level.mines_offset + 2 * level.mine_count,
                   stamp_range);
}

std::optional<std::uint64_t> clicks_in(std::string_view stamp) {
  const std::size_t mark = stamp.rfind('B');
  if (mark == std::string_view::npos) return std::nullopt;
  const std::string_view result = stamp.substr(mark + 1);
  return whole_number(result.substr(0, result.find('T')));
}

bool has_avf_stamp(FileHead head) {
  return head.at_most(0, 10).size() == 10 && is_level(head.u8(level_offset)) &&
         find_stamp(head, read_level(head)).has_value();
}

PlayerBoard read_avf(FileHead head) {
  if (!is_level(head.u8(level_offset))) {
    head.fail(level_offset, fmt::format("found level {} in an AVF of version {}, expected 3 to 6",
                                        head.u8(level_offset), head.u8(0)));
  }
  const Level level = read_level(head);
  PlayerBoard board{head.empty_board(level_offset, level.shape)};
  head.lay_mines(level.mines_offset, level.mine_count, FileHead::Pairs::row_first, 1,
                 board.mines.span());

  const std::optional<std::size_t> start = find_stamp(head, level);
  const std::optional<std::size_t> end = start ? head.find("]", *start, stamp_range) : std::nullopt;
  if (!start || !end) {
    head.fail(
        level.mines_offset + 2 * level.mine_count,
        fmt::format("found no result stamp after the mines of this AVF of version {}", head.u8(0)));
  }
  board.stated_clicks = clicks_in(head.bytes(*start, *end - *start));
  return board;
}

Match sniff(ByteStream& stream, bool /*is_named*/) {
  return has_avf_stamp(FileHead(stream)) ? Match::marker : Match::none;
}

}  // namespace

extern const Format avf_format{
    .name = "avf", .extensions = ".avf", .sniff = sniff, .open = open_player_file<read_avf>};

}  // namespace minegrid
