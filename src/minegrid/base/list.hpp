// Lists whose entries each live in a file of their own: measures, board formats and table formats.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace minegrid {

template <class Entry>
using List = std::span<const Entry* const>;

template <class... Entries>
constexpr auto addresses_of(const Entries&... entries) {
  return std::array{&entries...};
}

/// Declares the entries and defines `function`, which returns them in this order. Each entry's own
/// file defines it as `extern const Entry name{...}`.
#define MINEGRID_LIST(Entry, function, ...)                 \
  extern const Entry __VA_ARGS__;                           \
  List<Entry> function() {                                  \
    static constexpr auto list = addresses_of(__VA_ARGS__); \
    return list;                                            \
  }

/// Null if no entry has this name.
template <class Entry>
const Entry* find_named(List<Entry> list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &Entry::name);
  return found != list.end() ? *found : nullptr;
}

template <class Entry>
std::vector<std::string_view> names_in(List<Entry> list) {
  std::vector<std::string_view> names(list.size());
  std::ranges::transform(list, names.begin(), &Entry::name);
  return names;
}

}  // namespace minegrid
