#include "minegrid/base/text.hpp"

#include <gmock/gmock.h>

#include "minegrid/base/borrowed.hpp"
#include "minegrid/base/numbers.hpp"
#include "minegrid/base/transcoder.hpp"

namespace minegrid {
namespace {

TEST(Printable, ShowsControlsOfBothRangesAndKeepsOtherText) {
  EXPECT_EQ(printable("a\x1b[2J\x7f\n"), "a\\x1b[2J\\x7f\\n");
  EXPECT_EQ(printable("\x9b|\xc2\x9b"), "\\x9b|\\x9b");
  EXPECT_EQ(printable("é 지뢰 💣 \"a\\b\" 'c'"), "é 지뢰 💣 \"a\\b\" 'c'");
}

TEST(Excerpt, IsShortAndNeverCutsACharacter) {
  EXPECT_EQ(excerpt("·*"), "'·*'");
  EXPECT_EQ(excerpt("a💣💣💣💣💣💣💣"), "'a💣💣💣💣💣...'");
}

TEST(ValidUtf8, EscapesExactlyTheBytesThatAreNoCharacter) {
  EXPECT_EQ(valid_utf8("caf\xe9.txt"), "caf\\xe9.txt");
  EXPECT_EQ(valid_utf8("é\u00a0💣\xf0\x9f"), "é\u00a0💣\\xf0\\x9f");
  EXPECT_EQ(valid_utf8("\xc0\xaf"), "\\xc0\\xaf");                    // Overlong.
  EXPECT_EQ(valid_utf8("\xed\xa0\x80"), "\\xed\\xa0\\x80");           // A surrogate.
  EXPECT_EQ(valid_utf8("\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");  // Beyond Unicode.
}

TEST(Split, KeepsEmptyPartsAndTrimsEach) {
  EXPECT_THAT(split(" a ,,b,", ','), testing::ElementsAre("a", "", "b", ""));
  EXPECT_THAT(split("", ','), testing::ElementsAre(""));
}

TEST(ParseScaled, IsExactOrSaysWhyNot) {
  using enum ScaledNumber::Fault;
  EXPECT_EQ(parse_scaled("2.5e3", 0).units, 2500U);
  EXPECT_EQ(parse_scaled(".156", 4).units, 1560U);
  EXPECT_EQ(parse_scaled("18446744073709551615", 0).units, UINT64_MAX);
  EXPECT_EQ(parse_scaled("18446744073709551616", 0).fault, too_large);
  EXPECT_EQ(parse_scaled("1e99999999999999999999", 0).fault, too_large);
  EXPECT_EQ(parse_scaled("0.15", 1).fault, too_precise);
  EXPECT_EQ(parse_scaled("-1", 0).fault, negative);
  for (const char* text : {"", ".", "1e", "e1", "1.2.3", "0x1", "1 "}) {
    EXPECT_EQ(parse_scaled(text, 0).fault, malformed) << text;
  }
}

TEST(Borrowed, IsReusedButNeverShared) {
  const int* first = &*Borrowed<int>();
  const Borrowed<int> outer;
  const Borrowed<int> inner;
  EXPECT_EQ(&*outer, first);
  EXPECT_NE(&*inner, first);
}

}  // namespace
}  // namespace minegrid
