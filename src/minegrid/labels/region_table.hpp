// Regions as the rows of a table, where rows and columns count from 1.
#pragma once

#include <array>
#include <span>

#include "minegrid/labels/region.hpp"
#include "minegrid/table/filter.hpp"
#include "minegrid/table/table_output.hpp"

namespace minegrid {

inline constexpr auto region_columns = std::to_array<Column>(
    {{"board"}, {"row"}, {"column"}, {"cells"}, {"top"}, {"left"}, {"bottom"}, {"right"}});

class RegionTable {
 public:
  /// Only the regions that meet `where` get a row.
  RegionTable(const TableDestination& destination, const RegionOptions& options,
              const Conditions& where, const Context& context);

  /// Writes the regions of the board that has this number, in the order of list_regions().
  void add(std::uint64_t number, RowSource& board);
  /// Ends the table. Only now does a file take its name.
  void commit() { output_.commit(); }

 private:
  void format(std::uint64_t board, std::span<const Region> regions, std::string& text) const;

  RegionOptions options_;
  RowFilter filter_;
  Context context_;
  RowFormatter formatter_;
  TableOutput output_;
};

}  // namespace minegrid
