// What every measure in the list must do. A new one is covered by being listed.

#include <gmock/gmock.h>

#include <set>

#include "minegrid/analysis/analyze.hpp"
#include "support/files.hpp"
#include "support/picture.hpp"

namespace minegrid::test {
namespace {

class EveryMeasure : public testing::TestWithParam<std::string_view> {};

INSTANTIATE_TEST_SUITE_P(Listed, EveryMeasure, testing::ValuesIn(names_in(all_measures())),
                         [](const auto& measure) { return std::string(measure.param); });

TEST_P(EveryMeasure, GivesTheSameRowInAnyBandsThatAreStoredAndMergedInAnyGrouping) {
  MeasureSet measures;
  measures.add(*find_named(all_measures(), GetParam()));
  std::mt19937_64 random(7);
  for (int round = 0; round < 20; ++round) {
    const BitRows mines = to_bits(random_picture({70, 30}, 0.05 + 0.01 * round, random));
    MemorySource board(mines.span());
    std::vector<BandSummary> parts;
    for (std::uint64_t row = 0; row < mines.height(); row += parts.back().shape().height) {
      const RowRange rows{row, std::min(row + random() % 6, mines.height())};
      const std::string stored = encode(summarize_rows(board, rows, measures).stored());
      parts.emplace_back(decode<StoredSummary>(stored), measures);
    }
    while (parts.size() > 1) {
      const auto upper = parts.begin() + static_cast<int>(random() % (parts.size() - 1));
      upper[0].merge(upper[1]);
      parts.erase(upper + 1);
    }
    Rows merged(measures.column_count());
    parts[0].report(1, merged);
    ASSERT_EQ(merged, analyze(board, 1, measures));

    const std::vector<Column> columns = measures.columns();
    ASSERT_EQ(merged.size(), 1U);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      EXPECT_THAT(merged[0][i].type, testing::AnyOf(columns[i].type, Type::empty))
          << columns[i].name;
    }
  }
}

TEST_P(EveryMeasure, IsInTheManualUnlessInternal) {
  if (find_named(all_measures(), GetParam())->is_internal) return;
  EXPECT_THAT(read_file(MINEGRID_SOURCE_DIR "/docs/results.md"),
              testing::HasSubstr("| `" + std::string(GetParam()) + "` |"));
}

TEST(MeasureSet, HasEachColumnOnceAndFindsItByNameOrAlias) {
  std::set<std::string_view> names;
  for (const Column& column : MeasureSet::everything().columns()) {
    EXPECT_TRUE(names.insert(column.name).second) << column.name;
  }
  EXPECT_EQ(MeasureSet().position_of("3BV"), min_clicks_column);
  EXPECT_EQ(MeasureSet::for_column("human_zini").columns().back().name, "human_zini");
  EXPECT_THROW(MeasureSet::for_column("width"), Error);
}

TEST(MeasureSet, AllStandsForTheReleasedGroups) {
  MeasureSet all;
  all.add("all");
  std::vector<std::string_view> names;
  all.for_each([&](std::size_t, const Measure& measure) { names.push_back(measure.name); });
  EXPECT_THAT(names, testing::ElementsAre("numbers", "sizes", "islands", "zini"));
}

}  // namespace
}  // namespace minegrid::test
