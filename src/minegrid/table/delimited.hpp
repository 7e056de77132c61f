// What CSV and TSV share: a header row, a separator between values, and quotes as in RFC 4180.
#pragma once

#include "minegrid/table/table_format.hpp"

namespace minegrid {

template <char Separator>
Punctuation delimited_punctuation(const ColumnNames& columns) {
  Punctuation punctuation;
  for (const std::string& name : columns) {
    punctuation.around_values.emplace_back(punctuation.head.empty() ? 0 : 1, Separator);
    punctuation.head += punctuation.around_values.back() + name;
  }
  punctuation.head += punctuation.around_values.emplace_back("\n");
  return punctuation;
}

/// A spreadsheet would run text that begins like a formula. So such a path gets `./` in front,
/// which names the same file, and other text gets an apostrophe.
template <char Separator>
std::string delimited_quote(std::string_view text, Type type) {
  std::string field;
  if (text != "-" && text.substr(0, 1).find_first_of("=+-@\t\r") == 0) {
    field = type == Type::path ? "./" : "'";
  }
  const auto needs_quotes = [](char c) {
    return c == Separator || c == '"' || c == '\r' || c == '\n';
  };
  if (std::ranges::none_of(text, needs_quotes)) return field.append(text);
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return '"' + field + '"';
}

}  // namespace minegrid
