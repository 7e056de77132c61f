// Minesweeper Clone's replays. From 0.97 on they open with the program's name and years, the last
// digit of which tells the version; older ones open with the mine block.

#include <fmt/format.h>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/replay/player_files.hpp"

namespace minegrid {
namespace {

bool has_old_mvf_size(FileHead head) {
  const std::string_view size = head.at_most(0, 2);
  return size == "\x08\x08" || size == "\x10\x10" || size == "\x1e\x10";
}

PlayerBoard read_mvf(FileHead head) {
  if (head.bytes(0, 2) != "\x11M") {
    if (!has_old_mvf_size(head)) {
      head.fail(0, "found neither the MVF signature nor the board size of version 0.96 or older");
    }
    return {head.mine_block(0, 0)};
  }
  constexpr std::size_t version_offset = 27;
  const std::string_view version = head.bytes(version_offset, 1);
  if (version == "5") return {head.mine_block(97, 1), head.u16(86)};
  if (version == "6" || version == "7") return {head.mine_block(84, 1)};
  head.fail(version_offset,
            fmt::format("found MVF version {}, expected '5' (0.97), '6' (2006) or '7' (2007)",
                        excerpt(version)));
}

Match sniff(ByteStream& stream, bool /*is_named*/) {
  if (stream.head(12) == "\x11Minesweeper") return Match::signature;
  return has_old_mvf_size(FileHead(stream)) || stream.head(2) == "\x11M" ? Match::hint
                                                                         : Match::none;
}

}  // namespace

extern const Format mvf_format{
    .name = "mvf", .extensions = ".mvf", .sniff = sniff, .open = open_player_file<read_mvf>};

}  // namespace minegrid
