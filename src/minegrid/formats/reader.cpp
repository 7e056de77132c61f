// Unwraps an input and finds its reader. Content decides where it can, and the name breaks ties.

#include "minegrid/formats/reader.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "minegrid/base/text.hpp"
#include "minegrid/formats/fetch/file_rows.hpp"
#include "minegrid/io/compressor.hpp"
#include "minegrid/io/decompress.hpp"
#include "minegrid/io/unicode.hpp"

namespace minegrid {
namespace {

static_assert(std::is_trivially_copyable_v<RowLayout>);

bool looks_like_text(ByteStream& stream) {
  const std::string_view head = stream.head(32);
  return has_byte_order_mark(head) || std::ranges::none_of(head, [](unsigned char c) {
           return c < ' ' && (c < '\t' || c > '\r') && c != '\x1a' && c != '\x1b';
         });
}

/// The format that fits the stream best, or null. `named` is what its extension stands for.
const Format* best_match(ByteStream& stream, const Format* named) {
  const Format* best = nullptr;
  Match to_beat = looks_like_text(stream) ? Match::marker : Match::none;
  for (const Format* format : all_formats()) {
    if (format->sniff == nullptr) continue;
    const Match by_name = format == named ? Match::extension : Match::none;
    const Match match = std::max(format->sniff(stream, format == named), by_name);
    if (match == Match::signature) return format;
    if (match > to_beat) best = format;
    to_beat = std::max(to_beat, match);
  }
  return best;
}

bool is_certainly(const Format* format, ByteStream& stream) {
  return format != nullptr && format->is_certainly != nullptr && format->is_certainly(stream);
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
  const Format* const named = format_of_extension(bytes->name());
  const Format* const expected = options.format != nullptr ? options.format : named;

  ByteStream stream(std::move(bytes));
  if (compression_of(stream.source().name()) != Compression::none ||
      !is_certainly(expected, stream)) {
    stream = decompressed(std::move(stream));
  }
  const Format* format = is_certainly(expected, stream) ? expected : options.format;
  // Text is decoded before it is recognised, since a byte order mark hides its first bytes.
  if (format == nullptr || format->is_text) stream = as_utf8(std::move(stream));
  if (format == nullptr) format = best_match(stream, named);

  std::shared_ptr<ByteSource> source = stream.shared_source();
  // What looks odd may be damaged, and then the damage is what to report.
  const Warn warn_if_intact = [&source = *source, warn = std::move(warn)](
                                  const Place& place, const std::string& cause) {
    source.verify(Rest::wanted);
    warn(place, cause);
  };
  std::unique_ptr<BoardReader> reader = (format != nullptr ? *format : fields_format)
                                            .open(std::move(stream), options, warn_if_intact);
  reader->bytes_ = std::move(source);
  return reader;
}

std::unique_ptr<BoardReader> open_boards(const std::string& path, const ReadOptions& options,
                                         Warn warn) {
  return open_boards(open_input(path), options, std::move(warn));
}

std::unique_ptr<RowSource> open_rows(const std::string& path, const RowLayout& layout) {
  return std::make_unique<FetchOnlyRows>(open_again(path, layout.file), layout);
}

}  // namespace minegrid
