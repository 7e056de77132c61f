// What may be asked for, and whether the patterns are the worst cases that they claim to be.
#include "minegrid/generate/recipe.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "generate/naive_generator.hpp"
#include "minegrid/error.hpp"
#include "minegrid/generate/combinations.hpp"
#include "minegrid/generate/generator.hpp"

namespace minegrid::test {
namespace {

using testing::ElementsAre;

auto fails_with(const std::string& text) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

TEST(Decimal, ReadsEveryUsualFormExactly) {
  const std::vector<std::pair<std::string, std::string>> forms = {
      {"0.156", "0.156"},
      {".5", "0.5"},
      {"1", "1"},
      {"1.", "1"},
      {"1.000", "1"},
      {"10e-1", "1"},
      {"-0", "0"},
      {"0e99999999999", "0"},
      {"+00.250", "0.25"},
      {"1e-9", "0.000000001"},
      {"15.6E-2", "0.156"},
      {"0.01e+1", "0.1"},
      {"1e-18", "0.000000000000000001"},
      {"0.9999999999999999990000", "0.999999999999999999"}};
  for (const auto& [form, plain] : forms) EXPECT_EQ(Decimal::parse(form).text(), plain);
  EXPECT_LT(Decimal::parse("0.09"), Decimal::parse("0.1"));
}

TEST(Decimal, RefusesAnythingElse) {
  for (const char* text : {"", ".", "e5", "1e", "0.1.2", "0,5", " 1", "nan", "0x1", "20%", "--0"}) {
    EXPECT_THAT([&] { Decimal::parse(text); }, fails_with("not a decimal")) << text;
  }
  for (const char* text : {"-0.1", "2", "10", "1.0000000000000000000001", "1e99999999999"}) {
    EXPECT_THAT([&] { Decimal::parse(text); }, fails_with("from 0 to 1")) << text;
  }
  for (const char* text : {"1e-19", "0.1234567890123456789", "1e-99999999999"}) {
    EXPECT_THAT([&] { Decimal::parse(text); }, fails_with("18 decimal places")) << text;
  }
}

TEST(Decimal, ListsAndRanges) {
  std::string texts;
  for (const Decimal density : parse_densities("0.9,0.1:0.3:0.1,0:1:0.4,1:1:1")) {
    texts += density.text() + " ";
  }
  EXPECT_EQ(texts, "0.9 0.1 0.2 0.3 0 0.4 0.8 1 ");
  EXPECT_EQ(parse_densities("1e-6:1:1e-6").size(), max_densities);
  EXPECT_THAT([] { parse_densities("0:1:1e-6"); }, fails_with("limit of 1000000"));
  EXPECT_THAT([] { parse_densities("0:1:1e-18"); }, fails_with("limit of 1000000"));
  EXPECT_THAT([] { parse_densities("0:1:0"); }, fails_with("step of zero"));
  EXPECT_THAT([] { parse_densities("0.2:0.1:0.1"); }, fails_with("below its start"));
  EXPECT_THAT([] { parse_densities("0.1:0.2"); }, fails_with("FROM:TO:STEP"));
  EXPECT_THAT([] { parse_densities("0.5:1.5:0.5"); }, fails_with("'1.5' is outside"));
  EXPECT_THAT([] { parse_densities("0.1,"); }, fails_with("not a decimal"));
}

TEST(Recipe, Names) {
  for (const std::string_view name : pattern_names()) {
    EXPECT_EQ(name_of(pattern_named(name).value_or(Pattern::random)), name);
  }
  EXPECT_EQ(name_of(Pattern::diagonal), "diagonal");
  EXPECT_FALSE(pattern_named("zigzag"));
  EXPECT_THAT(level_names(), ElementsAre("beginner", "beginner8", "intermediate", "expert"));
  EXPECT_EQ(level_named("expert"), (Recipe{.shape = {30, 16}, .mines = 99}));
  EXPECT_FALSE(level_named("easy"));
}

TEST(Recipe, ImpossibleRequestsAreRefused) {
  const Shape shape{9, 5};
  const std::vector<std::pair<Recipe, std::string>> requests = {
      {{.shape = {0, 5}, .mines = 0}, "has no cells"},
      {{.shape = {max_width + 1, 1}, .pattern = Pattern::comb}, "2^26"},
      {{.shape = shape}, "needs a density or a mine count"},
      {{.shape = shape, .density = Decimal(), .mines = 1}, "not both"},
      {{.shape = shape, .pattern = Pattern::comb, .mines = 1}, "comb pattern is fixed"},
      {{.shape = shape, .mines = 46}, "46 asked for, but a 9x5 board has room for 45"},
      {{.shape = shape, .mines = 42, .opening = Cell{4, 8}}, "room for 41 with 4 kept safe"},
      {{.shape = shape, .mines = 37, .safe = Cell{1, 1}, .opening = Cell{2, 2}}, "room for 36"},
      {{.shape = shape, .mines = 1, .safe = Cell{5, 0}}, "safe cell at row 6, column 1 is off"},
      {{.shape = shape, .mines = 1, .opening = Cell{0, 9}}, "opening cell at row 1, column 10"}};
  for (const auto& request : requests) {
    EXPECT_THAT([&] { return Generator(request.first, 1); }, fails_with(request.second));
  }
  EXPECT_NO_THROW(check({.shape = shape, .mines = 41, .opening = Cell{4, 8}}));
}

TEST(Series, NestsSizesPatternsDensitiesAndCounts) {
  const Decimal low = Decimal::parse("0.1");
  const Decimal high = Decimal::parse("0.2");
  const Cell safe{1, 2};
  std::vector<Recipe> expected;
  for (const Shape shape : {Shape{8, 8}, {5, 4}}) {
    expected.push_back({.shape = shape, .pattern = Pattern::comb});
    expected.push_back({.shape = shape, .density = low, .safe = safe});
    expected.push_back({.shape = shape, .density = high, .safe = safe});
    expected.push_back({.shape = shape, .mines = 7, .safe = safe});
  }
  EXPECT_EQ(expand({{{8, 8}, {5, 4}}, {Pattern::comb, Pattern::random}, {low, high}, {7}, safe}),
            expected);
}

TEST(Series, RefusesWhatCannotBeMade) {
  const std::vector<Shape> sizes = {{9, 9}, {2, 2}};
  const std::vector<std::pair<Combinations, std::string>> requests = {
      {{.mine_counts = {1}}, "needs a size"},
      {{.sizes = sizes}, "needs a density"},
      {{.sizes = sizes, .mine_counts = {5}}, "a 2x2 board has room for 4"},
      {{.sizes = sizes, .patterns = {Pattern::full}, .mine_counts = {1}}, "the random pattern"},
      {{.sizes = std::vector<Shape>(1001, {9, 9}), .densities = std::vector<Decimal>(1000)},
       "limit of 1000000"}};
  for (const auto& request : requests) {
    EXPECT_THAT([&] { expand(request.first); }, fails_with(request.second));
  }
}

Picture pattern_picture(Pattern pattern, Shape shape) {
  return to_picture(*Generator({.shape = shape, .pattern = pattern}, 0).open(1));
}

/// Calls `visit` for a cell and its neighbours on the board.
template <class Visit>
void around(const Picture& picture, std::size_t y, std::size_t x, const Visit& visit) {
  for (std::size_t v = y > 0 ? y - 1 : 0; v < std::min(y + 2, picture.size()); ++v) {
    for (std::size_t u = x > 0 ? x - 1 : 0; u < std::min(x + 2, picture[0].size()); ++u)
      visit(v, u);
  }
}

/// `0` for each zero.
Picture zeros_of(const Picture& mines) {
  Picture zeros(mines.size(), std::string(mines[0].size(), '0'));
  for (std::size_t y = 0; y < mines.size(); ++y) {
    for (std::size_t x = 0; x < mines[y].size(); ++x) {
      if (mines[y][x] == '*') around(mines, y, x, [&](auto v, auto u) { zeros[v][u] = ' '; });
    }
  }
  return zeros;
}

/// For each opening, the steps from its first zero to its furthest.
std::vector<std::size_t> opening_depths(Picture zeros) {
  std::vector<std::size_t> depths;
  for (std::size_t y = 0; y < zeros.size(); ++y) {
    for (std::size_t x = 0; (x = zeros[y].find('0')) != std::string::npos;) {
      std::vector<std::array<std::size_t, 3>> queue = {{y, x, 0}};
      zeros[y][x] = ' ';
      for (std::size_t i = 0; i < queue.size(); ++i) {
        around(zeros, queue[i][0], queue[i][1], [&](std::size_t v, std::size_t u) {
          if (std::exchange(zeros[v][u], ' ') == '0') queue.push_back({v, u, queue[i][2] + 1});
        });
      }
      depths.push_back(queue.back()[2]);
    }
  }
  return depths;
}

TEST(Patterns, SpiralAndCombAreOneOpeningAtEverySize) {
  for (std::uint64_t width = 1; width <= 28; ++width) {
    for (std::uint64_t height = 1; height <= 28; ++height) {
      SCOPED_TRACE(fmt::format("{}x{}", width, height));
      const Picture spiral = pattern_picture(Pattern::spiral, {width, height});
      EXPECT_EQ(spiral, naive_spiral({width, height}));
      EXPECT_EQ(opening_depths(zeros_of(spiral)).size(), 1U);

      Picture comb = zeros_of(pattern_picture(Pattern::comb, {width, height}));
      EXPECT_EQ(opening_depths(comb).size(), 1U);
      if (height < 3) continue;
      comb.pop_back();
      EXPECT_EQ(opening_depths(comb).size(), std::max<std::uint64_t>((width + 2) / 4, 1));
    }
  }
}

TEST(Patterns, AreWorstCasesOnLargerBoards) {
  for (const Shape shape : {Shape{120, 120}, {201, 66}, {67, 190}}) {
    const auto zeros = [&](Pattern pattern) { return zeros_of(pattern_picture(pattern, shape)); };
    // A corridor and its wall are 4 cells wide, so it has no short cut.
    EXPECT_THAT(opening_depths(zeros(Pattern::spiral)),
                ElementsAre(testing::Gt(shape.cells() / 4 * 9 / 10)));
    EXPECT_GE(opening_depths(zeros(Pattern::lattice)).size(),
              (shape.width - 2) * (shape.height - 2) / 8);

    const Picture diagonal = zeros(Pattern::diagonal);
    EXPECT_LE(opening_depths(diagonal).size(), (shape.width + shape.height) / 6 + 2);
    for (std::size_t y = 1; y + 1 < shape.height; ++y) {
      for (std::size_t x = 1; x + 1 < shape.width; ++x) {
        ASSERT_EQ(diagonal[y][x] == '0', x % 6 == y % 6);
      }
    }
  }
}

}  // namespace
}  // namespace minegrid::test
