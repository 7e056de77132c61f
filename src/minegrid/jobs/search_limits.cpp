#include "minegrid/jobs/search_limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace minegrid {
namespace {

void check_recipe(const Recipe& recipe, const Selection& selection) {
  const auto refuse = [&](const std::string& why) {
    throw Error(fmt::format("no board of {} can {}", options_for(recipe), why));
  };
  const std::uint64_t safe_cells = recipe.shape.cells() - recipe.mines.value_or(0);
  if (const Interval clicks = selection.filter().interval_of(min_clicks_column);
      clicks.low > safe_cells) {
    refuse(fmt::format("need {} clicks: it has at most {} safe cells", clicks.low, safe_cells));
  }

  // What the recipe fixes stands in its row before the board is made.
  Rows row(basic_columns.size());
  row.add_empty();
  row.add(recipe.shape.width);
  row.add(recipe.shape.height);
  row.add(recipe.mines.value_or(0));
  row.add_empty(basic_columns.size() - mines_column - 1);
  for (const std::size_t column : {width_column, height_column, mines_column}) {
    if (column == mines_column && !recipe.mines) continue;
    if (!selection.filter().on_columns(column, 1).accepts(row[0])) {
      refuse(fmt::format("meet the condition on {}", basic_columns[column].name));
    }
  }

  for (const Selection::Step& step : selection.steps()) {
    const Measure& measure = *all_measures()[step.position];
    if (!step.filter.empty() && measure.uses_start && !recipe.start()) {
      throw Error(
          "--no-guess, like any condition on the solver's columns, needs --opening ROW,COL or "
          "--safe ROW,COL to start from");
    }
    if (step.filter.empty() || recipe.shape.cells() <= measure.cell_limit) continue;
    refuse(fmt::format("meet a condition on {}, which is left empty for boards of over {} cells",
                       measure.name, measure.cell_limit));
  }
}

}  // namespace

Conditions conditions_on_clicks(Interval range) {
  const std::string column(basic_columns[min_clicks_column].name);
  return {{column, Comparison::at_least, std::to_string(range.low)},
          {column, Comparison::at_most, std::to_string(range.high)}};
}

Condition no_guess_condition() { return {"no_guess", Comparison::equal, "1"}; }

std::pair<std::optional<Interval>, Conditions> split_off_click_range(const Conditions& where) {
  Conditions bounds;
  Conditions others;
  for (const Condition& condition : where) {
    const bool is_bound = find_column(basic_columns, condition.column) == min_clicks_column &&
                          condition.comparison != Comparison::unequal;
    (is_bound ? bounds : others).push_back(condition);
  }
  if (bounds.empty()) return {std::nullopt, others};
  return {RowFilter(bounds, basic_columns).interval_of(min_clicks_column), others};
}

std::string wanted_text(const Conditions& where, const Recipe& recipe) {
  const auto [clicks, others] = split_off_click_range(where);
  std::vector<std::string> parts;
  if (clicks) {
    parts.push_back((clicks->high == Interval().high
                         ? fmt::format("at least {}", clicks->low)
                         : fmt::format("{} to {}", clicks->low, clicks->high)) +
                    " minimum clicks (3BV)");
  }
  for (const Condition& condition : others) parts.push_back(condition.text());
  if (recipe.outcome == GameOutcome::lost) parts.emplace_back("a mine");
  return fmt::format("{}", fmt::join(parts, " and "));
}

void check_search(const Series& series, const Selection& selection) {
  const std::vector<Column> columns = selection.measures().columns();
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].is_exact_number() && selection.filter().interval_of(column).empty()) {
      throw Error(fmt::format("the conditions on {} leave an empty range", columns[column].name));
    }
  }
  if (!series.is_search()) return;
  for (const Recipe& recipe : series.recipes) check_recipe(recipe, selection);
}

std::uint64_t patience_for(const Recipe& recipe, const Selection& selection) {
  if (recipe.pattern != Pattern::random) return 1;
  const bool all_are_dear = selection.basic_filter().empty() && !selection.steps().empty() &&
                            all_measures()[selection.steps()[0].position]->is_dear;
  const std::uint64_t tries =
      std::min<std::uint64_t>(10'000'000'000 / padded_cells(recipe.shape), 10'000'000);
  return std::max<std::uint64_t>(all_are_dear ? tries / 10 : tries, 10);
}

}  // namespace minegrid
