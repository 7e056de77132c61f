// The files that players keep: one small board near the start, and in a replay much that is never
// read. Offsets count from 0, and numbers are big-endian unless it says otherwise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "minegrid/formats/reader.hpp"
#include "minegrid/io/byte_stream.hpp"

namespace minegrid {

struct PlayerBoard {
  BitRows mines;
  std::optional<std::uint64_t> stated_clicks;
};

/// The start of a binary file, read as far as it is asked for. Past the end is an InputError.
class FileHead {
 public:
  explicit FileHead(ByteStream& stream) : stream_(stream) {}

  /// Up to `count` bytes. Views last until the next call.
  std::string_view at_most(std::size_t offset, std::size_t count) {
    const std::string_view bytes = stream_.peek(offset + count);
    return bytes.substr(std::min(offset, bytes.size()), count);
  }
  std::string_view bytes(std::size_t offset, std::size_t count);
  std::size_t u8(std::size_t offset) { return static_cast<unsigned char>(bytes(offset, 1)[0]); }
  std::size_t u16(std::size_t offset) { return u8(offset) << 8 | u8(offset + 1); }

  bool has_length(std::size_t length) {
    const std::optional<std::uint64_t> size = stream_.bytes_left();
    return (size ? *size : stream_.peek(length + 1).size()) == length;
  }

  /// Where `text` first is among the `range` bytes from `offset`.
  std::optional<std::size_t> find(std::string_view text, std::size_t offset, std::size_t range);

  [[noreturn]] void fail(std::size_t offset, std::string cause) const {
    stream_.fail(Place::byte(offset), std::move(cause));
  }

  /// A board without mines, whose size was found at `offset`.
  BitRows empty_board(std::size_t offset, Shape shape) const;

  /// Lays the `count` mines at `offset`, each a pair of bytes that count from `base`.
  enum class Pairs { column_first, row_first };
  void lay_mines(std::size_t offset, std::size_t count, Pairs order, std::size_t base,
                 RowSpan board);

  /// Reads a width, a height, a 16-bit count and that many mines, each a column and a row.
  BitRows mine_block(std::size_t offset, std::size_t base);

 private:
  ByteStream& stream_;
};

/// A reader whose only board is this one.
std::unique_ptr<BoardReader> reader_of(PlayerBoard board);

/// Format::open for a binary file whose board `Read` finds.
template <PlayerBoard (*Read)(FileHead)>
std::unique_ptr<BoardReader> open_player_file(ByteStream stream, const ReadOptions&, const Warn&) {
  PlayerBoard board = Read(FileHead(stream));
  stream.source().verify_rest();
  return reader_of(std::move(board));
}

}  // namespace minegrid
