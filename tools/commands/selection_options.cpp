#include "commands/selection_options.hpp"

namespace minegrid::cli {

Option where_option(std::string_view help) {
  return {.name = "where", .value = "CONDITION", .help = help, .repeats = true};
}

Conditions conditions_from(const Arguments& arguments, std::span<const Column> columns) {
  const auto parse = [&](std::string_view text) {
    Condition condition = Condition::parse(text);
    const RowFilter checked({condition}, columns);
    return condition;
  };
  Conditions conditions;
  for (const std::string& text : arguments.all("where")) {
    conditions.push_back(Arguments::parsed("where", text, parse));
  }
  return conditions;
}

}  // namespace minegrid::cli
