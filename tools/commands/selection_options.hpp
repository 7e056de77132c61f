// The options that keep only some boards, or some rows.
#pragma once

#include <span>
#include <string_view>

#include "cli/arguments.hpp"
#include "minegrid/table/filter.hpp"

namespace minegrid::cli {

Option where_option(std::string_view help);
/// Throws UsageError unless each condition names one of `columns` that holds numbers.
Conditions conditions_from(const Arguments& arguments, std::span<const Column> columns);

}  // namespace minegrid::cli
