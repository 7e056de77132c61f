#include "minegrid/generate/combinations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "minegrid/error.hpp"
#include "minegrid/generate/patterns.hpp"
#include "minegrid/generate/random.hpp"

namespace minegrid {
namespace {

[[noreturn]] void refuse_so_many_combinations() {
  throw Error(fmt::format("the lists are over the limit of {} combinations", max_combinations));
}

[[noreturn]] void refuse_to_lose_without_mines() {
  throw Error("these boards have no mine, so their games cannot be lost");
}

/// Gives the empty lists their defaults, and refuses options that would have no effect.
void complete(Combinations& options) {
  if (options.sizes.empty()) throw Error("a board needs a size");
  if (options.patterns.empty()) options.patterns = {Pattern::random};
  if (options.outcomes.empty()) options.outcomes = {GameOutcome::any};
  if (std::ranges::count(options.patterns, Pattern::random) == 0 &&
      (!options.densities.empty() || !options.mine_counts.empty() || options.safe ||
       options.opening)) {
    throw Error("a density, mine count, safe cell or opening cell needs the random pattern");
  }
}

/// How many recipes a size and a pattern make, before they become games.
std::size_t amount_count(const Combinations& options, Pattern pattern) {
  if (pattern != Pattern::random) return 1;
  // With none, there is still one recipe, of which check() will say what it lacks.
  return std::max<std::size_t>(options.densities.size() + options.mine_counts.size(), 1);
}

/// `amount` counts through the densities and then the mine counts.
Recipe recipe_of(const Combinations& options, Shape shape, Pattern pattern, std::size_t amount) {
  Recipe recipe{.shape = shape, .pattern = pattern};
  if (pattern == Pattern::random) {
    recipe.safe = options.safe;
    recipe.opening = options.opening;
    if (amount < options.densities.size()) {
      recipe.density = options.densities[amount];
    } else if (!options.mine_counts.empty()) {
      recipe.mines = options.mine_counts[amount - options.densities.size()];
    }
  }
  check(recipe);
  return recipe;
}

std::size_t game_count(const Combinations& options) {
  return std::max<std::size_t>(options.opened.size(), 1) * options.outcomes.size();
}

bool can_have_mine(const Recipe& recipe) {
  if (recipe.mines) return *recipe.mines > 0;
  if (recipe.density) return recipe.density != Decimal() && room_for_mines(recipe) > 0;
  // A pattern that has no mine at this size has none at any greater.
  constexpr std::uint64_t side = 16;
  BitRows corner(std::min(recipe.shape.width, side), std::min(recipe.shape.height, side));
  const RowSpan rows = corner.span();
  fill_pattern(recipe.pattern, rows.height(), 0, rows);
  return std::any_of(rows.data(), rows.data() + rows.word_count(), [](Word w) { return w != 0; });
}

/// Adds the recipe as one of the game_count() games, and returns false if that cannot be.
bool add_game(const Combinations& options, Recipe recipe, std::size_t game,
              std::vector<Recipe>& recipes) {
  if (!options.opened.empty()) recipe.opened = options.opened[game / options.outcomes.size()];
  recipe.outcome = options.outcomes[game % options.outcomes.size()];
  if (recipe.outcome == GameOutcome::lost && !can_have_mine(recipe)) return false;
  recipes.push_back(recipe);
  return true;
}

/// The mine counts must be sorted.
bool add_drawn_recipe(const Combinations& options, Xoshiro& random, std::vector<Recipe>& recipes) {
  const Shape shape = options.sizes[random.below(options.sizes.size())];
  const Pattern pattern = options.patterns[random.below(options.patterns.size())];
  std::size_t amounts = amount_count(options, pattern);
  if (pattern == Pattern::random) {
    const std::uint64_t room = room_for_mines(recipe_of(options, shape, pattern, 0));
    amounts -= options.mine_counts.end() - std::ranges::upper_bound(options.mine_counts, room);
  }
  const Recipe recipe = recipe_of(options, shape, pattern, random.below(amounts));
  return add_game(options, recipe, random.below(game_count(options)), recipes);
}

}  // namespace

std::vector<Recipe> expand(Combinations options) {
  complete(options);
  std::size_t per_size = 0;
  for (const Pattern pattern : options.patterns) per_size += amount_count(options, pattern);
  const std::size_t games = game_count(options);
  if (per_size > max_combinations / options.sizes.size() / games) refuse_so_many_combinations();

  std::vector<Recipe> recipes;
  recipes.reserve(per_size * options.sizes.size() * games);
  for (const Shape shape : options.sizes) {
    for (const Pattern pattern : options.patterns) {
      for (std::size_t amount = 0; amount < amount_count(options, pattern); ++amount) {
        const Recipe recipe = recipe_of(options, shape, pattern, amount);
        for (std::size_t game = 0; game < games; ++game) add_game(options, recipe, game, recipes);
      }
    }
  }
  if (recipes.empty()) refuse_to_lose_without_mines();
  return recipes;
}

std::vector<Recipe> draw_recipes(std::vector<Combinations> choices, const Sample& sample) {
  if (sample.size > max_combinations) refuse_so_many_combinations();
  for (Combinations& options : choices) {
    complete(options);
    std::ranges::sort(options.mine_counts);
    // A size that cannot be used is refused whether or not it would be drawn.
    for (const Shape shape : options.sizes) {
      for (const Pattern pattern : options.patterns) recipe_of(options, shape, pattern, 0);
    }
  }

  constexpr int most_draws = 100'000;
  std::vector<Recipe> recipes;
  for (std::uint64_t i = 0; i < sample.size; ++i) {
    const RandomKey key{sample.seed, sample.first_board + i * sample.boards_each};
    Xoshiro random(key.words(RandomKey::Use::combination, 0));
    for (int draws = 1;
         !add_drawn_recipe(choices[random.below(choices.size())], random, recipes);) {
      if (++draws > most_draws) refuse_to_lose_without_mines();
    }
  }
  return recipes;
}

std::vector<Recipe> recipes_for(Combinations options, std::span<const Recipe> levels,
                                const std::optional<Sample>& sample) {
  std::vector<Combinations> choices;
  for (const Recipe& level : levels) {
    options.sizes = {level.shape};
    options.mine_counts = {level.mines.value()};
    choices.push_back(options);
  }
  if (levels.empty()) choices.push_back(std::move(options));
  if (sample) return draw_recipes(std::move(choices), *sample);

  std::vector<Recipe> recipes;
  for (const Combinations& choice : choices) {
    for (const Recipe& recipe : expand(choice)) recipes.push_back(recipe);
  }
  return recipes;
}

}  // namespace minegrid
