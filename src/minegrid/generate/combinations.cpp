#include "minegrid/generate/combinations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "minegrid/error.hpp"

namespace minegrid {
namespace {

/// The random recipes that each size gets, as yet without a shape.
std::vector<Recipe> random_recipes(const Combinations& options) {
  const Recipe common{.safe = options.safe, .opening = options.opening};
  std::vector<Recipe> recipes;
  for (const Decimal density : options.densities) recipes.emplace_back(common).density = density;
  for (const std::uint64_t mines : options.mine_counts) recipes.emplace_back(common).mines = mines;
  if (recipes.empty()) recipes.push_back(common);  // check() will say what it lacks.
  return recipes;
}

}  // namespace

std::vector<Recipe> expand(const Combinations& options) {
  if (options.sizes.empty()) throw Error("a board needs a size");
  const std::vector<Pattern> patterns =
      options.patterns.empty() ? std::vector{Pattern::random} : options.patterns;
  const std::vector<Recipe> random = random_recipes(options);
  const std::size_t random_count = std::count(patterns.begin(), patterns.end(), Pattern::random);
  if (random_count == 0 && random.front() != Recipe{}) {
    throw Error("a density, mine count, safe cell or opening cell needs the random pattern");
  }
  const std::size_t per_size = patterns.size() - random_count + random_count * random.size();
  if (per_size > max_combinations / options.sizes.size()) {
    throw Error(fmt::format("the lists are over the limit of {} combinations", max_combinations));
  }

  std::vector<Recipe> recipes;
  recipes.reserve(per_size * options.sizes.size());
  for (const Shape shape : options.sizes) {
    for (const Pattern pattern : patterns) {
      if (pattern == Pattern::random) {
        for (const Recipe& recipe : random) recipes.emplace_back(recipe).shape = shape;
      } else {
        recipes.push_back({.shape = shape, .pattern = pattern});
      }
    }
  }
  std::for_each(recipes.begin(), recipes.end(), check);
  return recipes;
}

}  // namespace minegrid
