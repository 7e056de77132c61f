// Lists of sizes, patterns and densities, turned into recipes: one for each combination, or one for
// each of some that are drawn at random.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "minegrid/generate/recipe.hpp"

namespace minegrid {

struct Combinations {
  std::vector<Shape> sizes;
  std::vector<Pattern> patterns;  ///< None means Pattern::random.
  std::vector<Decimal> densities;
  std::vector<std::uint64_t> mine_counts;
  std::optional<Cell> safe;           ///< For the random boards.
  std::optional<Cell> opening;        ///< For the random boards.
  std::vector<Decimal> opened;        ///< For games.
  std::vector<GameOutcome> outcomes;  ///< For games.
};

inline constexpr std::size_t max_combinations = 1'000'000;

/// For each size, each pattern; for the random one, each density and then each mine count; for each
/// of those, each opened share and each outcome. A game that is to be lost is left out if its
/// boards never have a mine. Throws Error if check() refuses a recipe, if an option would have no
/// effect, if nothing is left, or beyond max_combinations.
std::vector<Recipe> expand(Combinations options);

/// Which combinations to draw. Each depends on the seed and on the number of its first board.
struct Sample {
  std::uint64_t size = 1;
  std::uint64_t seed = 0;
  std::uint64_t first_board = 1;
  std::uint64_t boards_each = 1;
};

/// Each recipe is from one of the `choices`: a size, a pattern, a density or a mine count that the
/// size has room for, and so on. Throws Error as expand() does.
std::vector<Recipe> draw_recipes(std::vector<Combinations> choices, const Sample& sample);

/// The recipes of `options`, or with any `levels` those of each level's size and mines: all of
/// them, or a sample.
std::vector<Recipe> recipes_for(Combinations options, std::span<const Recipe> levels,
                                const std::optional<Sample>& sample);

}  // namespace minegrid
