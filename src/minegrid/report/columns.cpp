#include "minegrid/report/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "minegrid/error.hpp"

namespace minegrid {
namespace {

template <auto Member>
std::optional<std::uint64_t> member(const Figures& figures) {
  return figures.*Member;
}

template <int Number>
std::optional<std::uint64_t> cells_showing(const Figures& figures) {
  return figures.numbers[Number - 1];
}

constexpr auto all_columns = std::to_array<Column>({
    {"mines", nullptr, member<&Figures::mines>},
    {"zero_cells", nullptr, member<&Figures::zero_cells>},
    {"openings", nullptr, member<&Figures::openings>},
    {"lone_numbers", nullptr, member<&Figures::lone_numbers>},
    {"min_clicks", nullptr, member<&Figures::min_clicks>},
    {"cells_1", &Extras::numbers, cells_showing<1>},
    {"cells_2", &Extras::numbers, cells_showing<2>},
    {"cells_3", &Extras::numbers, cells_showing<3>},
    {"cells_4", &Extras::numbers, cells_showing<4>},
    {"cells_5", &Extras::numbers, cells_showing<5>},
    {"cells_6", &Extras::numbers, cells_showing<6>},
    {"cells_7", &Extras::numbers, cells_showing<7>},
    {"cells_8", &Extras::numbers, cells_showing<8>},
    {"largest_opening", &Extras::sizes, member<&Figures::largest_opening>},
    {"spans_top_bottom", &Extras::sizes, member<&Figures::spans_top_bottom>},
    {"spans_left_right", &Extras::sizes, member<&Figures::spans_left_right>},
    {"islands", &Extras::islands, member<&Figures::islands>},
    {"zini", &Extras::zini, member<&Figures::zini>},
    {"human_zini", &Extras::zini, member<&Figures::human_zini>},
});

constexpr auto groups = std::to_array<std::pair<std::string_view, bool Extras::*>>({
    {"numbers", &Extras::numbers},
    {"sizes", &Extras::sizes},
    {"islands", &Extras::islands},
    {"zini", &Extras::zini},
});

}  // namespace

std::vector<Column> columns_for(const Extras& extras) {
  std::vector<Column> columns;
  std::ranges::copy_if(all_columns, std::back_inserter(columns), [&](const Column& column) {
    return column.group == nullptr || extras.*column.group;
  });
  return columns;
}

Column column_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Column& column : all_columns) {
    if (column.name == name) return column;
    names.push_back(column.name);
  }
  throw Error(fmt::format("there is no column '{}'; choose from {}", name, fmt::join(names, ", ")));
}

void add_group(Extras& extras, std::string_view name) {
  bool found = false;
  for (const auto& [group_name, group] : groups) {
    if (name == group_name || name == "all") extras.*group = found = true;
  }
  if (!found) {
    throw Error(fmt::format("there is no group of columns '{}'; choose from {}, all", name,
                            fmt::join(names_of_groups(), ", ")));
  }
}

std::vector<std::string_view> names_of_groups(const Extras& extras) {
  std::vector<std::string_view> names;
  for (const auto& [name, group] : groups) {
    if (extras.*group) names.push_back(name);
  }
  return names;
}

}  // namespace minegrid
