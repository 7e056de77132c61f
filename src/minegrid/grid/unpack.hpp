// Turns bit rows back into one byte per cell.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

/// The byte for each value that a cell's bits can make.
using Alphabet = std::array<char, 16>;

/// Appends each row's cells and then `row_end` to `out`. A cell's value has one bit from each
/// plane, least significant first. There are one or four planes, of one shape, within BitRows.
void unpack_to_bytes(std::span<const ConstRowSpan> planes, const Alphabet& alphabet,
                     std::string_view row_end, std::string& out);

}  // namespace minegrid
