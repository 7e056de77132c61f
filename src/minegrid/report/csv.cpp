#include "minegrid/report/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace minegrid {

std::string csv_field(std::string_view text) {
  const auto needs_quotes = [](char c) { return c == ',' || c == '"' || c == '\r' || c == '\n'; };
  if (std::ranges::none_of(text, needs_quotes)) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string csv_path(std::string_view path) {
  const bool looks_like_formula = path != "-" && path.substr(0, 1).find_first_of("=+-@\t\r") == 0;
  return looks_like_formula ? csv_field("./" + std::string(path)) : csv_field(path);
}

std::string printable(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  std::string shown;
  int continuations = 0;  // Still to come in this UTF-8 character.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const unsigned char c = byte(i);
    const bool is_high_control =
        c >= 0x80 && c < 0xA0 && (continuations == 0 || byte(i - 1) == 0xC2);
    const bool leads_high_control = c == 0xC2 && i + 1 < text.size() && byte(i + 1) < 0xA0;
    if (c < ' ' || c == 0x7F || is_high_control || leads_high_control) {
      shown += fmt::format("\\x{:02x}", c);
    } else {
      shown += text[i];
    }
    const int leading_ones = std::countl_one(c);
    continuations =
        leading_ones == 1 ? std::max(continuations - 1, 0) : std::max(leading_ones - 1, 0);
  }
  return shown;
}

std::string printable_rows(std::string_view rows) {
  std::string shown;
  std::size_t start = 0;
  bool in_quotes = false;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    in_quotes ^= rows[i] == '"';
    if (rows[i] != '\n' || in_quotes) continue;
    shown += printable(rows.substr(start, i - start)) + '\n';
    start = i + 1;
  }
  return shown + printable(rows.substr(start));
}

bool starts_like_results(std::string_view bytes) {
  constexpr std::array<std::string_view, 5> headers = {"file,board,width,", "seed,pattern,density,",
                                                       "width,height,", "board,row,column,kind",
                                                       "scaling,threads,"};
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);  // Saved again by a spreadsheet.
  return std::ranges::any_of(headers, [&](auto header) { return bytes.starts_with(header); });
}

}  // namespace minegrid
