// Boards as a file of some format holds them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "minegrid/formats/format.hpp"

namespace minegrid::test {

inline std::string file_of(std::span<const BitRows> boards, std::string_view format) {
  const Encoding& encoding = *format_named(format)->encoding;
  std::string bytes;
  if (encoding.file_header != nullptr)
    bytes = encoding.file_header(boards.size(), boards[0].shape());
  for (const BitRows& board : boards) {
    encoding.board_header(board.shape(), bytes);
    encoding.rows(board.span(), bytes);
  }
  return bytes.append(encoding.file_trailer);
}

}  // namespace minegrid::test
