#include "minegrid/formats/fetch/strided_boards.hpp"

#include <algorithm>

#include "minegrid/formats/fetch/packing.hpp"

namespace minegrid {

StridedBoards StridedBoards::take(std::uint64_t most) {
  StridedBoards first{header, rows, std::min(most, count)};
  rows.offset += first.count * board_bytes();
  count -= first.count;
  return first;
}

std::optional<StridedBoards> guess_strided(const ByteStream& stream, std::uint64_t start,
                                           const std::optional<RowLayout>& rows,
                                           std::uint64_t most) {
  constexpr std::uint64_t longest_header = 256;
  if (!rows || rows->height != rows->fetchable_rows || rows->offset - start > longest_header) {
    return std::nullopt;
  }
  StridedBoards strided{std::string(rows->offset - start, '\0'), *rows};
  if (!is_small(strided.shape()) || stream.offset() != start + strided.board_bytes())
    return std::nullopt;

  const char* header = stream.source().bytes_at(start, strided.header);
  strided.count = std::min(most, stream.bytes_left().value_or(0) / strided.board_bytes());
  if (header == nullptr || strided.count == 0) return std::nullopt;
  strided.header = std::string(header, strided.header.size());
  strided.rows.offset += strided.board_bytes();
  return strided;
}

std::vector<Word> fetch_strided(const ByteSource& file, const StridedBoards& strided) {
  thread_local std::string scratch;
  scratch.resize(strided.count * strided.board_bytes());
  const char* const bytes = file.bytes_at(strided.rows.offset - strided.header.size(), scratch);
  if (bytes == nullptr) return {};

  const auto [width, height] = strided.shape();
  const std::size_t board_words = row_words(width) * height;
  std::vector<Word> words(strided.count * board_words);
  std::size_t boards = 0;
  for (; boards < strided.count; ++boards) {
    const std::string_view rest =
        std::string_view(bytes, scratch.size()).substr(boards * strided.board_bytes());
    const RowSpan out(&words[boards * board_words], width, height);
    if (!rest.starts_with(strided.header) ||
        pack_rows(rest.substr(strided.header.size()), strided.rows, out) < height) {
      break;
    }
  }
  words.resize(boards * board_words);
  return words;
}

}  // namespace minegrid
