// Small helpers for text that is treated as bytes, whatever the locale.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace minegrid {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_gap(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

constexpr bool equal_ignoring_case(std::string_view text, std::string_view lower_case) {
  return std::ranges::equal(text, lower_case, {}, to_lower);
}

/// Without the spaces and tabs at either end.
constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_gap(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_gap(text.back())) text.remove_suffix(1);
  return text;
}

/// The value of a text that is all digits and fits 64 bits.
inline std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// A piece of a file as it may appear in a message: in quotes, short, and printable ASCII only.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t most_shown = 24;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown = "'";
  for (const char c : text.substr(0, most_shown)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      shown += c;
    } else {
      shown += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
  }
  return shown + (text.size() > most_shown ? "...'" : "'");
}

}  // namespace minegrid
