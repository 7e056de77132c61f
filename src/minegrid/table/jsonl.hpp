// What JSON Lines lends to the JSON array: a row as an object.
#pragma once

#include "minegrid/table/table_format.hpp"

namespace minegrid {

std::string json_quote(std::string_view text, Type type);

/// Punctuation::around_values for an object with a member for each column.
std::vector<std::string> around_json_members(const ColumnNames& columns);

}  // namespace minegrid
