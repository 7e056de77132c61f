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
  const RowSpan above = out.rows(0, begin);
  const RowSpan below = out.rows(end, out.height() - end);
  fetch(first + begin, out.rows(begin, end - begin));
  if (topology_ == Topology::torus) {
    fetch(first + available_.end, above);
    fetch(first + end - available_.end, below);
  } else {
    above.clear();
    below.clear();
  }
}

void Band::fetch(std::uint64_t first, RowSpan out) const {
  if (out.height() > 0 && !source_->fetch(first - origin_, out)) throw Refused();
}

}  // namespace minegrid
