#include "minegrid/grid/shape.hpp"

#include <fmt/format.h>

namespace minegrid {

std::optional<std::string> shape_problem(Shape shape) {
  if (shape.width == 0 || shape.height == 0) {
    return fmt::format("a {}x{} board has no cells", shape.width, shape.height);
  }
  if (shape.width > max_width) {
    return fmt::format("a width of {} is over the limit of {} cells (2^26)", shape.width,
                       max_width);
  }
  if (shape.height > max_cells / shape.width) {
    return fmt::format("a {}x{} board is over the limit of 2^62 cells", shape.width, shape.height);
  }
  return std::nullopt;
}

}  // namespace minegrid
