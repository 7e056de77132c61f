#include "minegrid/grid/band.hpp"

#include <algorithm>

namespace minegrid {

void Band::read(std::int64_t first, RowSpan out) const {
  const auto height = static_cast<std::int64_t>(out.height());
  const auto index_of = [&](std::uint64_t row) -> std::size_t {
    return std::clamp<std::int64_t>(static_cast<std::int64_t>(row) - first, 0, height);
  };
  const std::size_t begin = index_of(available_.first);
  const std::size_t end = index_of(available_.end);
  out.rows(0, begin).clear();
  out.rows(end, out.height() - end).clear();
  if (begin < end && !source_->fetch(first + begin - origin_, out.rows(begin, end - begin))) {
    throw Refused();
  }
}

}  // namespace minegrid
