#include "minegrid/io/unicode.hpp"

#include <string>

namespace minegrid {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";
constexpr std::string_view little_endian_mark = "\xff\xfe";
constexpr std::string_view big_endian_mark = "\xfe\xff";

void append_utf8(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int more_bytes = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80 >> more_bytes | code >> 6 * more_bytes);
  for (int i = more_bytes - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 63));
}

/// Not iconv, which needs modules that small containers lack, and stops at a stray surrogate in a
/// title that would be skipped anyway.
class Utf16 final : public ByteSource {
 public:
  Utf16(ByteStream units, bool big_endian)
      : ByteSource(units.source().name()),
        units_(std::move(units)),
        high_byte_(big_endian ? 0 : 1) {}

  std::size_t read(std::span<char> out) override {
    if (delivered_ == text_.size()) convert_more();
    const std::size_t count = text_.copy(out.data(), out.size(), delivered_);
    delivered_ += count;
    return count;
  }

  void verify_rest() override { units_.source().verify_rest(); }

 private:
  void convert_more() {
    text_.clear();
    delivered_ = 0;
    const std::size_t at_hand = units_.peek(2).size();
    if (at_hand == 1 && units_.buffered() != "\x1a") {
      units_.fail(Place::byte(units_.offset()), "the UTF-16 text ends within a character");
    }
    while (units_.buffered().size() >= 2 && text_.size() < at_hand) {
      append_utf8(text_, take_character());
    }
  }

  char32_t take_character() {
    const char32_t first = next_unit();
    units_.skip(2);
    const bool is_pair = first >> 10 == 0xd800 >> 10 && units_.peek(2).size() >= 2 &&
                         next_unit() >> 10 == 0xdc00 >> 10;
    if (!is_pair) return first;
    const char32_t second = next_unit();
    units_.skip(2);
    return 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
  }

  char32_t next_unit() const {
    const std::string_view bytes = units_.buffered();
    return static_cast<unsigned char>(bytes[high_byte_]) << 8 |
           static_cast<unsigned char>(bytes[1 - high_byte_]);
  }

  ByteStream units_;
  std::size_t high_byte_;
  std::string text_;
  std::size_t delivered_ = 0;
};

}  // namespace

bool has_byte_order_mark(std::string_view head) {
  return head.starts_with(utf8_mark) || head.starts_with(little_endian_mark) ||
         head.starts_with(big_endian_mark);
}

ByteStream as_utf8(ByteStream stream) {
  const std::string_view head = stream.peek(utf8_mark.size());
  if (!has_byte_order_mark(head)) return stream;
  if (head.starts_with(utf8_mark)) {
    stream.skip(utf8_mark.size());
    return stream;
  }
  const bool big_endian = head.starts_with(big_endian_mark);
  stream.skip(big_endian_mark.size());
  return ByteStream(std::make_unique<Utf16>(std::move(stream), big_endian));
}

}  // namespace minegrid
