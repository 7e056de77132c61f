// Viennasweeper's replays: `*rmv`, a version, the lengths of the sections, and the sections.

#include <fmt/format.h>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/replay/player_files.hpp"

namespace minegrid {
namespace {

// Where the header holds each section's length. Only version 1 has the result text.
constexpr std::size_t result_length = 10;
constexpr std::size_t program_length = 12;
constexpr std::size_t player_length = 14;
constexpr std::size_t board_length = 16;
constexpr std::size_t flags_length = 18;
constexpr std::size_t properties_length = 20;

constexpr std::size_t version_1_sections = 28;
constexpr std::size_t version_2_sections = 30;
constexpr std::size_t timestamp_bytes = 4;

/// The text is a series of `KEY:value#`.
std::optional<std::uint64_t> clicks_in_result(std::string_view text) {
  constexpr std::string_view key = "3BV:";
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find('#'));
    const std::string_view name = trimmed(item.substr(item.starts_with('\n') ? 1 : 0));
    if (name.starts_with(key)) return whole_number(trimmed(name.substr(key.size())));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
  }
  return std::nullopt;
}

/// Unlike every other number in the file, this one has its low byte first.
std::optional<std::uint64_t> clicks_in_properties(FileHead& head, std::size_t board_start) {
  if (head.u16(properties_length) < 6) return std::nullopt;
  const std::size_t start = board_start + head.u16(board_length) + head.u16(flags_length);
  return head.u8(start + 4) | head.u8(start + 5) << 8;
}

PlayerBoard read_rmv(FileHead head) {
  if (head.bytes(0, 4) != "*rmv") {
    head.fail(0, fmt::format("found {}, expected the signature '*rmv'", excerpt(head.bytes(0, 4))));
  }
  const std::size_t version = head.u16(4);
  if (version != 1 && version != 2) {
    head.fail(4, fmt::format("found RMV version {}, expected 1 or 2", version));
  }

  const std::size_t program_start =
      version == 1 ? version_1_sections + head.u16(result_length) : version_2_sections;
  const std::size_t board_start =
      program_start + head.u16(program_length) + head.u16(player_length);
  const std::size_t block = board_start + timestamp_bytes;
  const std::size_t mine_count = head.u16(block + 2);
  if (head.u16(board_length) != timestamp_bytes + 4 + 2 * mine_count) {
    head.fail(board_length, fmt::format("a board section of {} bytes does not match its {} mines",
                                        head.u16(board_length), mine_count));
  }
  return {head.mine_block(block, 0),
          version == 1 ? clicks_in_result(head.bytes(version_1_sections, head.u16(result_length)))
                       : clicks_in_properties(head, board_start)};
}

Match sniff(ByteStream& stream, bool /*is_named*/) {
  return stream.head(4) == "*rmv" ? Match::signature : Match::none;
}

}  // namespace

extern const Format rmv_format{
    .name = "rmv", .extensions = ".rmv", .sniff = sniff, .open = open_player_file<read_rmv>};

}  // namespace minegrid
