// Lists of sizes, patterns and densities, turned into one recipe per combination.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "minegrid/generate/recipe.hpp"

namespace minegrid {

struct Combinations {
  std::vector<Shape> sizes;
  std::vector<Pattern> patterns;  ///< None means Pattern::random.
  std::vector<Decimal> densities;
  std::vector<std::uint64_t> mine_counts;
  std::optional<Cell> safe;     ///< For the random boards.
  std::optional<Cell> opening;  ///< For the random boards.
};

inline constexpr std::size_t max_combinations = 1'000'000;

/// For each size, each pattern; for the random one, each density and then each mine count. Throws
/// Error if check() refuses one, if an option would have no effect, or beyond max_combinations.
std::vector<Recipe> expand(const Combinations& options);

}  // namespace minegrid
