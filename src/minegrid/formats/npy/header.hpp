// The header of the arrays that minegrid writes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "minegrid/grid/shape.hpp"

namespace minegrid {

inline constexpr std::size_t npy_header_size = 128;

/// `type` is NumPy's name for that of an element, such as "<i4". One board has only two axes.
std::string npy_header(std::string_view type, std::uint64_t board_count, Shape shape,
                       bool is_column_major = false);

}  // namespace minegrid
