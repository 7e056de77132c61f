// The table of figures as CSV columns. Their names and order are released: new ones go last.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "minegrid/figures.hpp"

namespace minegrid {

struct Column {
  std::string_view name;
  bool Extras::*group;  ///< Null for a base column.
  std::optional<std::uint64_t> (*value)(const Figures&);
};

/// `mines` and every later figure that `extras` asks for.
std::vector<Column> columns_for(const Extras& extras);

/// Any column of any group. Throws Error, listing them, if there is no such column.
Column column_named(std::string_view name);

/// Switches on the group with this name, or every group for "all". Throws Error.
void add_group(Extras& extras, std::string_view name);
std::vector<std::string_view> names_of_groups(const Extras& extras = {true, true, true, true});

}  // namespace minegrid
