#include "minegrid/formats/fetch/packing.hpp"

#include <gmock/gmock.h>

#include "minegrid/grid/simd.hpp"
#include "support/picture.hpp"

namespace minegrid::test {
namespace {

using LineEnd = RowLayout::LineEnd;

class Packing : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { select_simd(GetParam()); }
  void TearDown() override { select_simd("auto"); }

  /// The rows that are accepted. The bytes get a block of their own, so that an overrun shows.
  static Picture packed(const std::string& text, const RowLayout& layout, Shape shape) {
    const std::vector<char> bytes(text.begin(), text.end());
    std::vector<Word> words(row_words(shape.width) * shape.height, ~Word{0});
    const RowSpan out(words.data(), shape.width, shape.height);
    const ConstRowSpan rows = out.rows(0, pack_rows({bytes.data(), bytes.size()}, layout, out));
    for (std::size_t y = 0; y < rows.height(); ++y) {
      EXPECT_EQ(rows.row(y)[rows.stride() - 1] & ~last_word_mask(shape.width), 0U);
    }
    return to_picture(rows);
  }

  std::mt19937_64 random_{9};
};

INSTANTIATE_TEST_SUITE_P(Simd, Packing, testing::ValuesIn(available_simd()),
                         [](const auto& target) { return target.param; });

TEST_P(Packing, StopsAtTheRowOfAnyForeignByte) {
  for (const auto& [line_end, spelled] :
       {std::pair(LineEnd::none, ""), {LineEnd::lf, "\n"}, {LineEnd::crlf, "\r\n"}}) {
    for (const std::uint64_t width : {1, 3, 15, 16, 17, 31, 32, 33, 62, 63, 64, 65}) {
      const Shape shape{width, 3 + 70 / width};
      const Picture board = random_picture(shape, 0.4, random_);
      const std::string text = to_text(board, spelled);
      const RowLayout layout{.stride = text.size() / shape.height, .line_end = line_end};
      ASSERT_EQ(packed(text, layout, shape), board);
      for (std::size_t at = 0; at < text.size(); ++at) {
        const Picture above(board.begin(), board.begin() + static_cast<int>(at / layout.stride));
        std::string damaged = text;
        damaged[at] = text[at] == '\n' || text[at] == '\r' ? '*' : '\n';
        ASSERT_EQ(packed(damaged, layout, shape), above) << damaged;
        ASSERT_EQ(packed(text.substr(0, at), layout, shape), above);
      }
    }
  }
}

TEST_P(Packing, IgnoresThePaddingOfRowsOfBits) {
  for (std::uint64_t width = 1; width <= 130; ++width) {
    const Shape shape{width, 11};
    const Picture board = random_picture(shape, 0.4, random_);
    const std::size_t stride = divide_rounding_up(width, 8);
    std::string bytes(stride * shape.height, '\xff');
    for (std::size_t cell = 0; cell < shape.cells(); ++cell) {
      const std::size_t x = cell % width;
      char& byte = bytes[cell / width * stride + x / 8];
      if (board[cell / width][x] == '.') byte = static_cast<char>(byte ^ 0x80 >> x % 8);
    }
    ASSERT_EQ(packed(bytes, {.stride = stride, .encoding = RowLayout::Encoding::bits}, shape),
              board);
  }
}

}  // namespace
}  // namespace minegrid::test
