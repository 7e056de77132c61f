// Boards that a caller holds as bytes or as strings. The sources read them in place, so the cells
// must outlive them. Whatever is wrong with the cells is an Error.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "minegrid/grid/row_source.hpp"

namespace minegrid {

/// Throws Error if no board can have this shape.
Shape checked(Shape shape);

/// Throws Error unless `count` is the number of cells.
void check_cell_count(Shape shape, std::size_t count);

/// Any byte but zero is a mine.
std::unique_ptr<RandomAccessSource> source_of(Shape shape, std::span<const std::uint8_t> cells);

/// `*` is a mine and `.` is safe.
std::unique_ptr<RandomAccessSource> source_of(const std::vector<std::string>& rows);

}  // namespace minegrid
