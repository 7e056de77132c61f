// What kind of board to make.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "minegrid/generate/decimal.hpp"
#include "minegrid/grid/shape.hpp"
#include "minegrid/grid/topology.hpp"

namespace minegrid {

enum class Pattern { random, empty, full, lattice, spiral, comb, diagonal };

std::string_view name_of(Pattern pattern);
std::optional<Pattern> pattern_named(std::string_view name);
std::vector<std::string_view> pattern_names();

enum class GameOutcome {
  any,   ///< Cells are opened whatever they hold.
  safe,  ///< No mine is opened.
  lost,  ///< At least one mine is opened.
};

/// `any` has no name.
std::optional<GameOutcome> outcome_named(std::string_view name);
std::vector<std::string_view> outcome_names();

/// A random board takes either a density or a mine count. A fixed pattern takes only the shape.
struct Recipe {
  Shape shape;
  Pattern pattern = Pattern::random;
  std::optional<Decimal> density;      ///< Each cell is a mine with this probability.
  std::optional<std::uint64_t> mines;  ///< Exactly this many, every placement equally likely.
  std::optional<Cell> safe;            ///< This cell has no mine.
  std::optional<Cell> opening;         ///< Neither this cell nor a neighbour has a mine.

  // Only the formats that hold a game use these.
  std::optional<Decimal> opened;  ///< Each cell is opened with this probability; by default 0.5.
  GameOutcome outcome = GameOutcome::any;

  /// Where play begins, if any cell is known to be safe.
  std::optional<Cell> start() const { return opening ? opening : safe; }

  bool operator==(const Recipe&) const = default;
};

/// Throws Error, saying why, if no board can be made from the recipe.
void check(const Recipe& recipe);
/// Throws Error if its boards would not be what it promises on this topology.
void check_topology(const Recipe& recipe, Topology topology);

/// The cells that a good recipe does not keep safe.
std::uint64_t room_for_mines(const Recipe& recipe);

/// The classic games' boards, such as "expert".
std::optional<Recipe> level_named(std::string_view name);
std::vector<std::string_view> level_names();

}  // namespace minegrid
