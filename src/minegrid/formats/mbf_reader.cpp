// Minesweeper X's and Arbiter's board files: one mine block and nothing else.

#include <fmt/core.h>

#include "minegrid/formats/player_files.hpp"

namespace minegrid {
namespace {

std::size_t expected_length(FileHead& head) { return 4 + 2 * head.u16(2); }

}  // namespace

bool has_mbf_length(FileHead head) {
  return head.at_most(0, 4).size() == 4 && head.has_length(expected_length(head));
}

PlayerBoard read_mbf(FileHead head) {
  const std::size_t length = expected_length(head);
  if (!head.has_length(length)) {
    const std::size_t found = head.at_most(0, length + 1).size();
    head.fail(std::min(found, length),
              fmt::format("the file is {} than the {} bytes that {} mines take",
                          found < length ? "shorter" : "longer", length, head.u16(2)));
  }
  return {head.mine_block(0, 0)};
}

}  // namespace minegrid
