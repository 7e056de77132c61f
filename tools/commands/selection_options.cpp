#include "commands/selection_options.hpp"

#include "cli/values.hpp"
#include "commands/table_options.hpp"

namespace minegrid::cli {
namespace {

/// `bind` throws Error if a condition does not fit the columns.
template <class Bind>
Conditions parsed_conditions(const Arguments& arguments, Bind bind) {
  Conditions conditions;
  for (const std::string& text : arguments.all("where")) {
    Arguments::parsed("where", text, [&](std::string_view typed) {
      return bind(conditions.emplace_back(Condition::parse(typed)));
    });
  }
  return conditions;
}

}  // namespace

Option where_option(std::string_view help) {
  return {.name = "where", .value = "CONDITION", .help = help, .repeats = true};
}

Conditions conditions_from(const Arguments& arguments, std::span<const Column> columns) {
  return parsed_conditions(
      arguments, [&](const Condition& condition) { return RowFilter({condition}, columns); });
}

Conditions board_conditions_from(const Arguments& arguments) {
  const MeasureSet basics(topology_from(arguments));
  return parsed_conditions(
      arguments, [&](const Condition& condition) { return Selection(basics, {{condition}}); });
}

std::vector<Option> criteria_options() {
  return {
      where_option("Only boards that meet this, such as 'openings>=5' or 'zini<100'. Repeatable"),
      {"unique", "", "Only the first of equal boards"},
      {"start", "ROW,COL", "The solver's first click; by default a replay's own"}};
}

Criteria criteria_from(const Arguments& arguments) {
  return {board_conditions_from(arguments), arguments.has("unique"),
          arguments.get("start", cell_value)};
}

}  // namespace minegrid::cli
