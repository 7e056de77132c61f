// What a player sees after some clicks.
#pragma once

#include <cstdint>
#include <span>

#include "minegrid/grid/bit_rows.hpp"
#include "minegrid/io/write_bytes.hpp"

namespace minegrid {

/// Playing needs the whole board in memory. Read no board of more cells than this for it.
inline constexpr std::uint64_t play_cell_limit = std::uint64_t{1} << 30;

/// The cells that the clicks open. A zero opens its whole opening and the numbers around it; any
/// other cell, even a mine, opens alone. Throws Error if a click is off the board.
BitRows opened_by_clicks(ConstRowSpan mines, std::span<const Cell> clicks);

/// Writes the board as the judges show it, with LF after each row: an opened safe cell is its count
/// and all else is `.`, but if a mine was opened then every mine is `*`. Nothing cascades.
void write_view(ConstRowSpan mines, ConstRowSpan opened, const WriteBytes& write);

}  // namespace minegrid
