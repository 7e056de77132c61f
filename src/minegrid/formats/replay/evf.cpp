// Metasweeper's replays: fixed fields, some strings, and the mines as one unpadded bitmap.

#include <fmt/format.h>

#include "minegrid/formats/replay/player_files.hpp"

namespace minegrid {
namespace {

std::size_t skip_strings(FileHead& head, std::size_t offset, int count) {
  constexpr std::size_t longest = 1 << 16;
  for (int i = 0; i < count; ++i) {
    const std::optional<std::size_t> end = head.find({"\0", 1}, offset, longest);
    if (!end) head.fail(offset, "found no end to a string of the EVF header within 64 KiB");
    offset = *end + 1;
  }
  return offset;
}

std::size_t bitmap_offset(FileHead& head) {
  if (head.u8(0) == 3) return skip_strings(head, 15, 8);
  const bool is_converted = (head.u8(1) & 0x08) != 0;
  const std::size_t device_id = skip_strings(head, 34, is_converted ? 6 : 4);
  return device_id + 2 + head.u16(device_id);
}

bool has_evf_version(FileHead head) {
  const std::string_view version = head.at_most(0, 1);
  return version == "\x03" || version == "\x04";
}

PlayerBoard read_evf(FileHead head) {
  if (!has_evf_version(head)) {
    head.fail(0, fmt::format("found EVF version {}, expected 3 or 4", head.u8(0)));
  }
  const Shape shape{head.u8(4), head.u8(3)};
  PlayerBoard board{head.empty_board(3, shape), head.u16(10)};

  const std::size_t offset = bitmap_offset(head);
  const std::string_view bitmap = head.bytes(offset, divide_rounding_up(shape.cells(), 8));
  const RowSpan mines = board.mines.span();
  std::size_t mine_count = 0;
  for (std::size_t y = 0, cell = 0; y < shape.height; ++y) {
    for (std::size_t x = 0; x < shape.width; ++x, ++cell) {
      const Word is_mine = static_cast<unsigned char>(bitmap[cell / 8]) >> (7 - cell % 8) & 1;
      mines.row(y)[x / word_bits] |= is_mine << x % word_bits;
      mine_count += is_mine;
    }
  }
  if (mine_count != head.u16(5)) {
    head.fail(offset,
              fmt::format("found {} mines, but the header declares {}", mine_count, head.u16(5)));
  }
  return board;
}

Match sniff(ByteStream& stream, bool /*is_named*/) {
  return has_evf_version(FileHead(stream)) ? Match::hint : Match::none;
}

}  // namespace

extern const Format evf_format{
    .name = "evf", .extensions = ".evf", .sniff = sniff, .open = open_player_file<read_evf>};

}  // namespace minegrid
