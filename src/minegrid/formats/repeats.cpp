#include "minegrid/formats/repeats.hpp"

#include <algorithm>

#include "minegrid/formats/packing.hpp"

namespace minegrid {

Repeats Repeats::take(std::uint64_t most) {
  Repeats first{header, rows, std::min(most, count)};
  rows.offset += first.count * board_bytes();
  count -= first.count;
  return first;
}

std::optional<Repeats> guess_repeats(const ByteStream& stream, std::uint64_t start,
                                     const std::optional<RowLayout>& rows, std::uint64_t most) {
  constexpr std::uint64_t longest_header = 256;
  if (!rows || rows->height != rows->fetchable_rows || rows->offset - start > longest_header) {
    return std::nullopt;
  }
  Repeats repeats{std::string(rows->offset - start, '\0'), *rows};
  if (!is_small(repeats.shape()) || stream.offset() != start + repeats.board_bytes())
    return std::nullopt;

  const char* header = stream.source().bytes_at(start, repeats.header);
  repeats.count = std::min(most, stream.bytes_left().value_or(0) / repeats.board_bytes());
  if (header == nullptr || repeats.count == 0) return std::nullopt;
  repeats.header = std::string(header, repeats.header.size());
  repeats.rows.offset += repeats.board_bytes();
  return repeats;
}

std::vector<Word> fetch_repeats(const ByteSource& file, const Repeats& repeats) {
  thread_local std::string scratch;
  scratch.resize(repeats.count * repeats.board_bytes());
  const char* const bytes = file.bytes_at(repeats.rows.offset - repeats.header.size(), scratch);
  if (bytes == nullptr) return {};

  const auto [width, height] = repeats.shape();
  const std::size_t board_words = row_words(width) * height;
  std::vector<Word> words(repeats.count * board_words);
  std::size_t boards = 0;
  for (; boards < repeats.count; ++boards) {
    const std::string_view rest =
        std::string_view(bytes, scratch.size()).substr(boards * repeats.board_bytes());
    const RowSpan out(&words[boards * board_words], width, height);
    if (!rest.starts_with(repeats.header) ||
        pack_rows(rest.substr(repeats.header.size()), repeats.rows, out) < height) {
      break;
    }
  }
  words.resize(boards * board_words);
  return words;
}

}  // namespace minegrid
