#include "minegrid/generate/generator.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numeric>

#include "generate/naive_generator.hpp"
#include "minegrid/error.hpp"
#include "minegrid/generate/cell_string.hpp"
#include "minegrid/generate/census.hpp"
#include "minegrid/generate/opened.hpp"
#include "minegrid/grid/simd.hpp"
#include "minegrid/parallel/threads.hpp"

namespace minegrid::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Recipe by_density(Shape shape, std::string_view density) {
  return {.shape = shape, .density = Decimal::parse(density)};
}

std::vector<Word> words_of(ConstRowSpan rows) {
  return {rows.data(), rows.data() + rows.word_count()};
}

/// Rows in a dirty buffer with no room to spare, so that any word missed or overrun shows.
std::vector<Word> fetched(const RandomAccessSource& source, std::uint64_t first,
                          std::size_t count) {
  std::vector<Word> words(row_words(source.width()) * count, ~Word{0});
  source.fetch(first, {words.data(), source.width(), count});
  return words;
}

std::vector<Word> fetched(const RandomAccessSource& source) {
  return fetched(source, 0, source.shape().height);
}

std::vector<Word> filled(const Generator& generator, std::uint64_t board) {
  const auto [width, height] = generator.recipe().shape;
  std::vector<Word> words(row_words(width) * height, ~Word{0});
  generator.fill(board, {words.data(), width, height});
  return words;
}

std::uint64_t mines_in(const std::vector<Word>& words) {
  return count_cells(words.data(), words.size() * word_bits);
}

void on_every_simd_target(const std::function<void()>& checks) {
  for (const std::string& name : available_simd()) {
    SCOPED_TRACE(name);
    select_simd(name);
    checks();
  }
  select_simd("auto");
}

/// Checks fill(), a fetch of the whole board and one from a row in its middle.
void expect_board(const Recipe& recipe, std::uint64_t seed, std::uint64_t board,
                  const Picture& picture) {
  const Shape shape = recipe.shape;
  SCOPED_TRACE(fmt::format("{} {}x{}, density {}, mines {}", name_of(recipe.pattern), shape.width,
                           shape.height, recipe.density.value_or(Decimal()).text(),
                           recipe.mines.value_or(0)));
  const BitRows expected = to_bits(picture);
  const Generator generator(recipe, seed);
  on_every_simd_target([&] {
    const auto source = generator.open(board);
    const std::uint64_t first = shape.height / 3;
    const std::size_t count = (shape.height + 1) / 2;
    EXPECT_TRUE(fetched(*source) == words_of(expected.span()));
    EXPECT_TRUE(fetched(*source, first, count) == words_of(expected.rows(first, count)));
    EXPECT_TRUE(!is_small(shape) || filled(generator, board) == words_of(expected.span()));
  });
}

void expect_as_documented(const Recipe& recipe, std::uint64_t seed, std::uint64_t board) {
  expect_board(recipe, seed, board, NaiveGenerator(recipe, seed, board).picture());
}

// From tests/kat_vectors of Random123.
TEST(Random, PhiloxGivesItsKnownAnswers) {
  const Word ones = ~Word{0};
  EXPECT_EQ(philox({}, 0, 0), (FourWords{0x16554d9eca36314c, 0xdb20fe9d672d0fdc, 0xd7e772cee186176b,
                                         0x7e68b68aec7ba23b}));
  EXPECT_EQ(
      philox({ones, ones, ones, ones}, ones, ones),
      (FourWords{0x87b092c3013fe90b, 0x438c3c67be8d0224, 0x9cc7d7c69cd777b6, 0xa09caebf594f0ba0}));
  EXPECT_EQ(
      philox({0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89},
             0x452821e638d01377, 0xbe5466cf34e90c6c),
      (FourWords{0xa528f45403e61d95, 0x38c72dbd566e9788, 0xa5a1610e72fd18b5, 0x57bd43b5e52b7fe6}));
}

// The reference implementation's output for this state.
TEST(Random, XoshiroGivesItsKnownAnswers) {
  Xoshiro random({1, 2, 3, 4});
  for (const std::uint64_t answer : std::initializer_list<std::uint64_t>{
           41943041, 58720359, 3588806011781223, 3591011842654386, 9228616714210784205U,
           9973669472204895162U, 14011001112246962877U, 12406186145184390807U,
           15849039046786891736U, 10450023813501588000U}) {
    EXPECT_EQ(random.next(), answer);
  }
}

TEST(Random, PicksRejectAsDocumented) {
  NaiveGenerator naive({}, 5, 6);
  Xoshiro picks = RandomKey{5, 6}.picks();
  const std::uint64_t bound = max_cells / 8 * 7;  // One word in eight is rejected.
  for (int i = 0; i < 200; ++i) EXPECT_EQ(picks.below(bound), naive.pick_below(bound));
}

TEST(Generator, SmallBoardsAreAsDocumented) {
  std::mt19937_64 random(1);
  const std::array densities = {"0", "1e-18", "0.003", "0.156", "0.5", "0.9", "0.999999", "1"};
  for (std::uint64_t width = 1; width <= 660; width += width < 130 ? 1 : 21) {
    Recipe recipe{.shape = {width, 1 + random() % 20}};
    const auto any_cell = [&] { return Cell{random() % recipe.shape.height, random() % width}; };
    if (random() % 2 == 0) recipe.safe = any_cell();
    if (random() % 2 == 0) recipe.opening = any_cell();
    recipe.density = Decimal::parse(densities[random() % densities.size()]);
    expect_as_documented(recipe, random(), random());

    const std::uint64_t room = recipe.shape.cells() - ReservedCells(recipe).cell_count();
    recipe.density.reset();
    recipe.mines = width % 10 == 0 ? room : random() % (room + 1);
    expect_as_documented(recipe, random(), random());
  }
  expect_as_documented({.shape = {2, 2}, .mines = 0, .opening = Cell{0, 0}}, 1, 1);
}

TEST(Generator, DensityIsAsDocumentedAcrossPieces) {
  for (const Shape shape : {Shape{130'048, 2}, {131'073, 3}, {256, 1100}, {3, 50'000}}) {
    Recipe recipe = by_density(shape, "0.6543");
    recipe.opening = Cell{shape.height - 1, shape.width - 2};
    expect_as_documented(recipe, 7, 2);
  }
}

TEST(Generator, ExactCountsAreAsDocumentedEitherSideOfEachSwitch) {
  expect_as_documented({.shape = {2048, 2048}, .mines = 700'000}, 3, 1);
  const Shape shape{2113, 1985};
  static_assert(2113 * 1985 == max_dealt_cells + 1);
  for (const std::uint64_t mines : {4096, 4097, 3'000'000}) {
    expect_as_documented({.shape = shape, .mines = mines}, 3, 1);
  }
}

std::uint64_t checksum(const std::vector<Word>& words) {
  std::uint64_t sum = 0;
  for (const Word word : words) sum = std::rotl((sum ^ word) * 0x9E3779B97F4A7C15, 29) + 1;
  return sum;
}

// Users rely on these boards. If this fails, the change is wrong, not the numbers.
TEST(Generator, ReleasedBoardsNeverChange) {
  const std::vector<std::pair<Recipe, std::uint64_t>> pins = {
      {{.shape = {9, 9}, .mines = 10}, 0x31422431ec281686U},
      {{.shape = {16, 16}, .mines = 40, .safe = Cell{0, 0}}, 0xf8c2e5d3eab069e0U},
      {{.shape = {30, 16}, .mines = 99}, 0x0f0737872bccbd4cU},
      {{.shape = {30, 16}, .mines = 400, .opening = Cell{7, 14}}, 0x6c1a010c0295dac4U},
      {{.shape = {2048, 2048}, .mines = 700'000}, 0x8e2e272be399b948U},
      {{.shape = {2113, 1985}, .mines = 4096}, 0xc97c6f97b98f1f4dU},
      {{.shape = {2113, 1985}, .mines = 4097}, 0xa7a043e6cb4b6e20U},
      {{.shape = {2113, 1985}, .mines = 262'144}, 0xbca15e2abf8197a4U},
      {{.shape = {2113, 1985}, .mines = 262'145}, 0x8b531f2ca14eeeabU},
      {{.shape = {3000, 3000}, .mines = 7'000'000, .opening = Cell{5, 5}}, 0x3852a4083cd33045U},
      {by_density({30, 16}, "0.2"), 0xe43210e354fdfba7U},
      {by_density({1000, 1000}, "0.156"), 0x4b8a9b2fa0df670cU},
      {by_density({max_width, max_cells / max_width}, "0.00001"), 0x5abf95ba1f19d8cbU},
      {{.shape = {300, 200}, .pattern = Pattern::lattice}, 0xaf95b94726dbf8aaU},
      {{.shape = {300, 200}, .pattern = Pattern::spiral}, 0xfadb79cd1fd63470U},
      {{.shape = {300, 200}, .pattern = Pattern::comb}, 0xd492b6e360df6528U},
      {{.shape = {300, 200}, .pattern = Pattern::diagonal}, 0x491bfd041b02c09cU}};
  on_every_simd_target([&] {
    for (const auto& [recipe, expected] : pins) {
      const auto [width, height] = recipe.shape;
      const std::size_t rows = width == max_width ? 1 : height;
      const auto source = Generator(recipe, 2024).open(3);
      EXPECT_EQ(checksum(fetched(*source, height - rows, rows)), expected)
          << width << "x" << height;
    }
    const auto mines = Generator({.shape = {30, 16}, .mines = 99}, 2024).open(3);
    const auto opened = opened_cells(*mines, 2024, 3, Decimal::parse("0.1"), GameOutcome::lost);
    EXPECT_EQ(checksum(fetched(*opened)), 0xe7bc47f37c2bfb15U);
  });
}

TEST(Census, CanBeTakenInPartsOnAnyThreads) {
  const Generator generator({.shape = {2500, 2500}, .mines = 975'000, .opening = Cell{9, 9}}, 11);
  const std::uint64_t blocks = generator.census_blocks();
  std::vector<std::uint64_t> census = generator.census(4, 0, 2);
  for (const std::uint64_t count : generator.census(4, 2, blocks - 2)) census.push_back(count);
  const std::vector<Word> board = fetched(*generator.open(4, census));
  EXPECT_EQ(mines_in(board), 975'000U);
  for (const std::size_t threads : {1, 3, 8}) {
    with_process_threads(threads, [&] { EXPECT_TRUE(fetched(*generator.open(4)) == board); });
  }

  EXPECT_THROW(generator.census(4, 1, blocks), Error);
  EXPECT_THROW(generator.open(4, std::span(census).subspan(1)), Error);
  census[0] *= 2;
  EXPECT_THAT([&] { generator.open(4, census); }, ThrowsMessage<Error>(HasSubstr("damaged")));
}

TEST(Census, IsBoundedAndOnlyTakenWhenNeeded) {
  const auto blocks = [](const Recipe& recipe) { return Generator(recipe, 1).census_blocks(); };
  for (const Shape shape : {Shape{1, max_cells}, {max_width, max_cells / max_width}}) {
    EXPECT_EQ(blocks({.shape = shape, .mines = max_cells / 5}), 1U << 16);
    EXPECT_EQ(blocks({.shape = shape, .mines = (1 << 21) + 1}), 1U << 16);
    EXPECT_EQ(blocks({.shape = shape, .mines = 1 << 21}), 0U);
    EXPECT_EQ(blocks(by_density(shape, "0.2")), 0U);

    const auto sparse = Generator({.shape = shape, .mines = 1000}, 1).open(1);
    const auto crowded = Generator({.shape = shape, .mines = max_cells - 1000}, 1).open(1);
    EXPECT_EQ(mines_in(fetched(*sparse, shape.height - 1, 1)), 0U);
    EXPECT_EQ(mines_in(fetched(*crowded, shape.height - 1, 1)), shape.width);
  }
}

/// Chi-square over all `outcomes`, which must lie within four deviations of its mean.
void expect_uniform(std::size_t outcomes, const std::function<Word(std::uint64_t)>& sample) {
  const std::uint64_t each = 60;
  std::map<Word, double> seen;
  for (std::uint64_t i = 1; i <= outcomes * each; ++i) ++seen[sample(i)];
  ASSERT_EQ(seen.size(), outcomes);
  double chi_square = 0;
  for (const auto& [outcome, count] : seen) chi_square += std::pow(count - each, 2) / each;
  const auto freedom = static_cast<double>(outcomes - 1);
  EXPECT_NEAR(chi_square, freedom, 4 * std::sqrt(2 * freedom));
}

/// A board of a few cells as one number.
Word as_number(const std::vector<Word>& rows) {
  return std::accumulate(rows.begin(), rows.end(), Word{0},
                         [](Word a, Word b) { return a << 8 | b; });
}

TEST(Uniformity, EveryPlacementIsEquallyLikelyByBothMethods) {
  const std::vector<std::pair<Recipe, std::size_t>> placements = {
      {{.shape = {3, 3}, .mines = 3}, 84},
      {{.shape = {3, 3}, .mines = 5, .safe = Cell{1, 1}}, 56},
      {{.shape = {4, 4}, .mines = 2, .safe = Cell{3, 3}, .opening = Cell{0, 1}}, 36}};
  for (const auto& entry : placements) {
    const Recipe& recipe = entry.first;
    const Generator generator(recipe, 1);
    expect_uniform(entry.second,
                   [&](std::uint64_t board) { return as_number(filled(generator, board)); });

    // Starting with no marks, too few, the right number and too many.
    for (const std::uint64_t aim : {0, 1, 3, 6}) {
      expect_uniform(entry.second, [&](std::uint64_t board) {
        const CensusMethod method({aim, board}, Quota(recipe, ReservedCells(recipe)), aim);
        std::vector<Word> rows(recipe.shape.height);
        method.mines(method.count(0, method.block_count()))
            .fill(0, {rows.data(), recipe.shape.width, rows.size()});
        return as_number(rows);
      });
    }
  }
}

TEST(Uniformity, DensityLeavesTheFreeCellsUnbiased) {
  Recipe recipe = by_density({5, 2}, "0.5");
  recipe.opening = Cell{0, 0};
  const Generator generator(recipe, 1);
  expect_uniform(64, [&](std::uint64_t board) { return as_number(filled(generator, board)); });
}

/// Each of `cells` cells should have been set with probability `p`.
void expect_share(const std::vector<Word>& words, double cells, double p) {
  EXPECT_NEAR(static_cast<double>(mines_in(words)), cells * p, 4 * std::sqrt(cells * p * (1 - p)));
}

std::vector<Word> both(std::vector<Word> a, const std::vector<Word>& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] &= b[i];
  return a;
}

TEST(Uniformity, DensityIsMetWhicheverDigitsItHas) {
  // 0.0039 is below 2^-8, so it rests on the comparisons alone.
  for (const char* density : {"0.00001", "0.0039", "0.156", "0.5", "0.9999"}) {
    const auto source = Generator(by_density({8000, 8000}, density), 5).open(1);
    expect_share(fetched(*source), 64e6, std::stod(density));
  }
}

TEST(Independence, RowsBoardsSeedsAndOpenedCellsAreUncorrelated) {
  // At these widths the cell below is the next bit, word and run.
  for (const std::uint64_t width : {1, 64, 1024}) {
    const std::size_t rows = width == 1 ? 50'000 : (1 << 21) / width;
    const Recipe recipe = by_density({width, rows + 1}, "0.3");
    const auto board = Generator(recipe, 1).open(1);
    const auto opened = opened_cells(*board, 1, 1, Decimal::parse("0.3"), GameOutcome::any);
    const std::vector<Word> mines = fetched(*board, 0, rows);
    for (const auto& other : {fetched(*board, 1, rows), fetched(*opened, 0, rows),
                              fetched(*Generator(recipe, 1).open(2), 0, rows),
                              fetched(*Generator(recipe, 2).open(1), 0, rows)}) {
      expect_share(both(mines, other), static_cast<double>(width * rows), 0.09);
    }
  }
}

TEST(Independence, DealtBoardsOfNeighbouringNumbersAndSeedsAreUnrelated) {
  const Recipe recipe{.shape = {5, 1}, .mines = 2};
  const auto dealt = [&](std::uint64_t seed, std::uint64_t board) {
    return filled(Generator(recipe, seed), board)[0];
  };
  expect_uniform(100, [&](std::uint64_t i) { return dealt(1, 2 * i) << 8 | dealt(1, 2 * i + 1); });
  expect_uniform(100, [&](std::uint64_t i) { return dealt(2 * i, 1) << 8 | dealt(2 * i + 1, 1); });
  expect_uniform(100, [&](std::uint64_t i) { return dealt(0, i) << 8 | dealt(i, 0); });
}

TEST(Opened, IsAsDocumentedForEachOutcome) {
  for (const Recipe& recipe :
       {Recipe{.shape = {70, 9}, .mines = 200}, {.shape = {9, 5000}, .mines = 2}}) {
    for (std::uint64_t board = 1; board <= 4; ++board) {
      const auto mines = Generator(recipe, 8).open(board);
      const Picture field = to_picture(*mines);
      const char* share = board % 2 == 0 ? "0" : "0.4";
      const auto opened = [&](GameOutcome outcome) {
        return to_picture(*opened_cells(*mines, 8, board, Decimal::parse(share), outcome));
      };
      NaiveGenerator naive(by_density(recipe.shape, share), 8, board, 1);
      const Picture any = naive.picture();
      EXPECT_EQ(opened(GameOutcome::any), any);

      Picture safe = any;
      std::vector<std::vector<std::size_t>> columns(field.size());
      for (std::size_t y = 0; y < field.size(); ++y) {
        for (std::size_t x = 0; x < field[y].size(); ++x) {
          if (field[y][x] == '.') continue;
          safe[y][x] = '.';
          columns[y].push_back(x);
        }
      }
      EXPECT_EQ(opened(GameOutcome::safe), safe);

      Picture lost = any;
      std::size_t y = naive.pick_below(field.size());
      while (columns[y].empty()) y = (y + 1) % field.size();
      lost[y][columns[y][naive.pick_below(columns[y].size())]] = '*';
      EXPECT_EQ(opened(GameOutcome::lost), lost);
    }
  }
}

TEST(Opened, AGameWithoutMinesCannotBeLost) {
  const auto mines = Generator({.shape = {9, 9}, .mines = 0}, 1).open(7);
  EXPECT_THAT([&] { opened_cells(*mines, 1, 7, Decimal::parse("1"), GameOutcome::lost); },
              ThrowsMessage<Error>(HasSubstr("board 7 has no mine")));
}

TEST(Patterns, AreAsDocumented) {
  for (const Pattern pattern : {Pattern::empty, Pattern::full, Pattern::lattice, Pattern::spiral,
                                Pattern::comb, Pattern::diagonal}) {
    for (const std::uint64_t width : {1, 6, 7, 12, 63, 64, 65, 130, 192, 391}) {
      for (const std::uint64_t height : {1, 3, 7, 12, 41, 150}) {
        expect_board({.shape = {width, height}, .pattern = pattern}, 1, 1,
                     naive_pattern(pattern, {width, height}));
      }
    }
  }
}

}  // namespace
}  // namespace minegrid::test
