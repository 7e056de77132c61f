// Unwraps an input and finds its reader. Content decides where it can, and the name breaks ties.

#include "minegrid/formats/reader.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "minegrid/formats/ascii.hpp"
#include "minegrid/formats/file_rows.hpp"
#include "minegrid/formats/player_files.hpp"
#include "minegrid/formats/readers.hpp"
#include "minegrid/io/compressor.hpp"
#include "minegrid/io/decompress.hpp"
#include "minegrid/io/unicode.hpp"

namespace minegrid {
namespace {

static_assert(std::is_trivially_copyable_v<RowLayout>);

/// Only this much is looked at, however much has arrived, so that pipes and files agree.
std::string_view head_of(ByteStream& stream, std::size_t bytes) {
  return stream.peek(bytes).substr(0, bytes);
}

/// Any Netpbm image, so that the PBM reader can say which kinds it takes.
bool is_netpbm(std::string_view head) {
  if (head.size() < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '6') return false;
  const std::size_t next = head.find_first_not_of(" \t\r\n", 2);
  return next == std::string_view::npos || head[next] == '#' || (next > 2 && is_digit(head[next]));
}

bool has_control_bytes(std::string_view head) {
  return std::ranges::any_of(head, [](unsigned char c) {
    return c < ' ' && (c < '\t' || c > '\r') && c != '\x1a' && c != '\x1b';
  });
}

/// Nothing for text. `named` is what the extension suggests.
std::optional<Format> detect_binary(ByteStream& stream, std::optional<Format> named) {
  const std::string_view head = head_of(stream, 32);
  if (head.starts_with("\x93NUMPY")) return Format::npy;
  if (head.starts_with("*rmv")) return Format::rmv;
  if (head.starts_with("\x11Minesweeper")) return Format::mvf;
  if (has_byte_order_mark(head) || is_netpbm(head) || !has_control_bytes(head)) return std::nullopt;

  const FileHead file(stream);
  if (has_avf_stamp(file)) return Format::avf;
  if (named >= Format::pbm) return named;
  if (has_mbf_length(file)) return Format::mbf;
  if (has_evf_version(file)) return Format::evf;
  if (has_old_mvf_size(file) || head_of(stream, 2) == "\x11M") return Format::mvf;
  return std::nullopt;
}

/// Nothing for the formats that the text reader tells apart.
std::optional<Format> detect_text(ByteStream& stream, std::optional<Format> named) {
  if (is_netpbm(head_of(stream, 32))) return Format::pbm;
  const bool has_keys = head_of(stream, 128).find(':') != std::string_view::npos;
  if (has_keys && (named == Format::rawvf || has_rawvf_header(head_of(stream, 2048)))) {
    return Format::rawvf;
  }
  return std::nullopt;
}

/// An MBF has no signature, and can begin like gzip, PBM or a byte order mark.
bool is_exact_mbf(ByteStream& stream, std::optional<Format> expected) {
  return expected == Format::mbf && has_mbf_length(FileHead(stream));
}

void check_symbols(const ReadOptions& options) {
  for (const char c : options.mine_chars) {
    if (static_cast<unsigned char>(c) < 0x80 && options.safe_chars.find(c) != std::string::npos) {
      throw Error(excerpt({&c, 1}) + " is in both --mine-chars and --safe-chars");
    }
  }
}

class FetchOnlyRows final : public FileRows {
 public:
  FetchOnlyRows(std::unique_ptr<ByteSource> file, const RowLayout& layout)
      : FileRows(*file), owned_file_(std::move(file)) {
    layout_ = layout;
  }

  std::size_t read(RowSpan /*out*/) override {
    throw Error("rows that were opened by their layout can only be fetched");
  }

 private:
  std::unique_ptr<ByteSource> owned_file_;
};

}  // namespace

std::unique_ptr<BoardReader> open_boards(std::unique_ptr<ByteSource> bytes,
                                         const ReadOptions& options, Warn warn) {
  check_symbols(options);
  if (!warn) warn = [](const Place&, const std::string&) {};
  const std::optional<Format> named = format_of_extension(bytes->name());
  const std::optional<Format> expected = options.format ? options.format : named;

  ByteStream stream(std::move(bytes));
  if (compression_of(stream.source().name()) != Compression::none ||
      !is_exact_mbf(stream, expected)) {
    stream = decompressed(std::move(stream));
  }
  std::optional<Format> format = is_exact_mbf(stream, expected) ? Format::mbf : options.format;
  if (!format) format = detect_binary(stream, named);
  if (format == Format::npy) return open_npy(std::move(stream));
  if (format >= Format::mbf && format != Format::rawvf) {
    return open_player_file(std::move(stream), *format);
  }

  stream = as_utf8(std::move(stream));
  if (!format) format = detect_text(stream, named);
  if (format == Format::pbm) return open_pbm(std::move(stream), std::move(warn));
  if (format == Format::rawvf) return open_player_file(std::move(stream), Format::rawvf);
  return open_text(std::move(stream), options, std::move(warn));
}

std::unique_ptr<BoardReader> open_boards(const std::string& path, const ReadOptions& options,
                                         Warn warn) {
  return open_boards(open_input(path), options, std::move(warn));
}

std::unique_ptr<RowSource> open_rows(const std::string& path, const RowLayout& layout) {
  return std::make_unique<FetchOnlyRows>(open_again(path, layout.file), layout);
}

}  // namespace minegrid
