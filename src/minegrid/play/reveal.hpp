// What a player sees after some clicks.
#pragma once

#include <span>

#include "minegrid/base/context.hpp"
#include "minegrid/grid/bit_rows.hpp"
#include "minegrid/io/write_bytes.hpp"
#include "minegrid/play/board_map.hpp"

namespace minegrid {

/// The cells that the clicks open. A zero opens its whole opening and the numbers around it; any
/// other cell, even a mine, opens alone. Throws Error if a click is off the board.
BitRows opened_by_clicks(ConstRowSpan mines, std::span<const Cell> clicks,
                         Topology topology = Topology::plane);

/// How a view shows cells, and what ends each row.
struct ViewSymbols {
  char zero = '0';  ///< The other counts follow it.
  char mine = '*';
  char closed = '.';
  std::string_view row_end = "\n";
};

/// Writes the board as the judges show it: an opened safe cell is its count and all else is closed,
/// but if a mine was opened then every mine is shown. Nothing cascades.
void write_view(ConstRowSpan mines, ConstRowSpan opened, const WriteBytes& write,
                const ViewSymbols& symbols = {}, const Context& context = {},
                Topology topology = Topology::plane);

}  // namespace minegrid
