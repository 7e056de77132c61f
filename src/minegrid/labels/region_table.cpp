#include "minegrid/labels/region_table.hpp"

#include <algorithm>

#include "minegrid/base/borrowed.hpp"
#include "minegrid/labels/region_list.hpp"

namespace minegrid {
namespace {

ColumnNames region_column_names() {
  ColumnNames names;
  for (const Column& column : region_columns) names.emplace_back(column.name);
  return names;
}

}  // namespace

RegionTable::RegionTable(const TableDestination& destination, const RegionOptions& options,
                         const Conditions& where, const Context& context)
    : options_(options),
      filter_(where, region_columns),
      context_(context),
      formatter_(destination.formatter(region_column_names())),
      output_(destination, region_column_names(), context) {}

void RegionTable::add(std::uint64_t number, RowSource& board) {
  const RegionReceiver receiver{
      .format = [&](std::span<const Region> regions,
                    std::string& text) { format(number, regions, text); },
      .take = [&](std::span<const Region>,
                  std::string_view text) { output_.write_formatted(text); }};
  list_regions(board, options_, receiver, context_);
}

void RegionTable::format(std::uint64_t board, std::span<const Region> regions,
                         std::string& text) const {
  constexpr std::size_t cached_rows = 128;
  const Borrowed<Rows> rows;
  for (std::size_t first = 0; first < regions.size(); first += cached_rows) {
    const std::span<const Region> some =
        regions.subspan(first, std::min(cached_rows, regions.size() - first));
    rows->reset(region_columns.size());
    Value* next = rows->add_rows(some.size()).data();
    for (const Region& region : some) {
      const std::array<std::uint64_t, region_columns.size()> wholes = {board,
                                                                       region.first.row + 1,
                                                                       region.first.column + 1,
                                                                       region.cells,
                                                                       region.first.row + 1,
                                                                       region.left + 1,
                                                                       region.bottom + 1,
                                                                       region.right + 1};
      for (const std::uint64_t whole : wholes) *next++ = {whole, Type::whole};
    }
    filter_.apply(*rows);
    formatter_.append(*rows, text);
  }
}

}  // namespace minegrid
