#include <gtest/gtest.h>

#include <cstdint>

#include "minegrid/report/csv.hpp"
#include "minegrid/report/tally.hpp"

namespace minegrid {
namespace {

TEST(Moments, LoseNoDigitsOfASmallSpreadAboutAHugeMean) {
  constexpr std::uint64_t huge = std::uint64_t{1} << 61;
  Moments low;
  Moments high;
  low.add(huge - 3);
  EXPECT_EQ(low.deviation(), std::nullopt);
  high.add(huge);
  high.add(huge + 3);
  low.add(high);
  EXPECT_EQ(low.mean(), 0x1p61);
  EXPECT_EQ(low.deviation(), 3);
  EXPECT_EQ(low.min, huge - 3);
  EXPECT_EQ(low.max, huge + 3);
}

TEST(Csv, QuotesOnlyWhatNeedsIt) {
  EXPECT_EQ(csv_field("a b"), "a b");
  EXPECT_EQ(csv_field("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(csv_path("\rx"), "\"./\rx\"");
  EXPECT_EQ(csv_path("-"), "-");
}

TEST(Printable, ShowsControlsOfBothRangesAndKeepsOtherText) {
  EXPECT_EQ(printable("a\x1b[2J\x7f"), "a\\x1b[2J\\x7f");
  EXPECT_EQ(printable("\x9b|\xc2\x9b"), "\\x9b|\\xc2\\x9b");
  EXPECT_EQ(printable("é 지뢰 💣"), "é 지뢰 💣");
  EXPECT_EQ(printable_rows("\"a\n\"\"\",1\nb\t,2\n"), "\"a\\x0a\"\"\",1\nb\\x09,2\n");
}

}  // namespace
}  // namespace minegrid
