// Boards that are made several at once, against the same boards made one by one.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <limits>

#include "minegrid/generate/deal.hpp"
#include "minegrid/generate/generator.hpp"
#include "support/each_simd.hpp"

namespace minegrid::test {
namespace {

class ManyBoards : public OnEachSimd {
 protected:
  /// The buffers are dirty and have no room to spare, so that any word missed or overrun shows.
  static void check(const Recipe& recipe, std::uint64_t first_board, std::size_t count) {
    const auto [width, height] = recipe.shape;
    const Generator generator(recipe, 77);
    std::vector<Word> together(row_words(width) * height * count, ~Word{0});
    std::vector<Word> alone = together;
    generator.fill(first_board, {together.data(), width, height * count});
    for (std::size_t i = 0; i < count; ++i) {
      generator.open(first_board + i)->read({&alone[i * row_words(width) * height], width, height});
    }
    EXPECT_TRUE(together == alone)
        << fmt::format("{} boards of {}x{}, density {}, mines {}", count, width, height,
                       recipe.density.value_or(Decimal()).text(), recipe.mines.value_or(0));
  }

  static std::vector<Recipe> plain_and_reserved(Shape shape) {
    return {{.shape = shape},
            {.shape = shape, .safe = Cell{shape.height - 1, shape.width - 1}},
            {.shape = shape, .safe = Cell{}, .opening = Cell{shape.height / 2, shape.width / 2}}};
  }

  /// Either side of a word, of a run, and of the most that strings can hold.
  const std::vector<Shape> shapes_ = {{1, 1},  {9, 9},   {8, 8},    {63, 1},    {30, 16}, {64, 3},
                                      {65, 2}, {32, 32}, {1025, 1}, {128, 128}, {5, 3277}};
};

INSTANTIATE_TEST_SUITE_P(Simd, ManyBoards, testing::ValuesIn(available_simd()), simd_name);

TEST_P(ManyBoards, AreTheSameByMineCount) {
  for (const Shape shape : shapes_) {
    for (Recipe recipe : plain_and_reserved(shape)) {
      const std::uint64_t free = shape.cells() - ReservedCells(recipe).cell_count();
      for (const std::uint64_t percent : {0, 1, 13, 25, 50, 51, 80, 100}) {
        recipe.mines = free * percent / 100;
        check(recipe, 5, 19);
      }
    }
  }
}

TEST_P(ManyBoards, AreTheSameByDensity) {
  for (const Shape shape : shapes_) {
    for (Recipe recipe : plain_and_reserved(shape)) {
      for (const char* density : {"0", "0.156", "0.999", "1"}) {
        recipe.density = Decimal::parse(density);
        check(recipe, 5, 19);
      }
    }
  }
}

TEST_P(ManyBoards, AreTheSameInAnyNumberUpToTheLastBoard) {
  for (std::size_t count = 1; count <= 2 * CellStrings::max_boards + 1; ++count) {
    const std::uint64_t first = std::numeric_limits<std::uint64_t>::max() - count + 1;
    check(level_named("expert").value(), first, count);
    check({.shape = {30, 16}, .density = Decimal::parse("0.2")}, first, count);
    check({.shape = {30, 16}, .pattern = Pattern::spiral}, first, count);
  }
}

// No seed is known that leads to a rejected pick, so these streams are made to start with one.
TEST_P(ManyBoards, PassOverRejectedPicks) {
  const Recipe recipe{.shape = {7, 7}, .mines = 1};
  const Quota quota(recipe, {});
  PickStreams states;
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = {0, (i + 1) << 36, 0, 0};
  ASSERT_EQ(Xoshiro(states[0]).next(), 0U);

  CellStrings strings;
  strings.reshape(recipe.shape, states.size());
  deal(states, quota, strings);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const std::uint64_t cell = Xoshiro(states[i]).below(49);
    ASSERT_NE(cell, 0U) << "the rejected pick must differ from the next";
    EXPECT_EQ(strings.word(0)[i] & last_word_mask(49), bit_of(cell));
  }
}

}  // namespace
}  // namespace minegrid::test
