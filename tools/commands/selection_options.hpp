// The options that keep only some boards, or some rows.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "minegrid/analysis/selection.hpp"

namespace minegrid::cli {

Option where_option(std::string_view help);
/// Throws UsageError unless each condition names one of `columns` that holds numbers.
Conditions conditions_from(const Arguments& arguments, std::span<const Column> columns);
/// The same for the columns of boards, of any group.
Conditions board_conditions_from(const Arguments& arguments);

/// --where and --unique, for boards that are read.
std::vector<Option> criteria_options();
Criteria criteria_from(const Arguments& arguments);

}  // namespace minegrid::cli
