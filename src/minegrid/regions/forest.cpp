#include "minegrid/regions/forest.hpp"

#include <algorithm>
#include <utility>

namespace minegrid {
namespace {

/// Nearly every root is within two steps. Taking both without asking avoids a branch that cannot
/// be predicted (see the union_find benchmark).
Label find(Label* parents, Label label) {
  Label root = parents[parents[label]];
  while (parents[root] != root) [[unlikely]] {
      root = parents[root] = parents[parents[root]];
    }
  return root;
}

}  // namespace

void Forest::reset(bool measured) {
  size_ = 0;
  measured_ = measured;
  extents_.clear();
  records_ = {};
}

void Forest::find_roots(std::span<Label> labels) {
  Label* parents = parents_.data();
  for (Label& label : labels) label = find(parents, label);
}

std::size_t Forest::unite(std::span<const Label> left, std::span<const Label> right) {
  Label* parents = parents_.data();
  std::size_t joined = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    const Label a = find(parents, left[i]);
    const Label b = find(parents, right[i]);
    const Label root = std::min(a, b);
    parents[a] = parents[b] = parents[left[i]] = parents[right[i]] = root;
    joined += a != b ? 1 : 0;
  }
  return joined;
}

void Forest::gather_extents_at_roots() {
  for (Label label = size_; label-- > 0;) {
    const Extent extent = std::exchange(extents_[label], {});
    Extent& above = extents_[parents_[label]];
    above = {above.cells + extent.cells, above.sides | extent.sides};
    // A region only grows, so it does no harm that this may be a part of one.
    records_.largest = std::max(records_.largest, above.cells);
    records_.spans_left_right |= above.sides == (Extent::left | Extent::right);
  }
}

void Forest::compact(Label pinned, std::span<Label> live) {
  Label* parents = parents_.data();
  if (measured_) gather_extents_at_roots();
  find_roots(live);

  // A set that is not pinned takes its new label from the position of its last live run. The old
  // root forwards to it.
  for (Label i = 0; i < live.size(); ++i)
    parents[live[i]] = live[i] < pinned ? live[i] : pinned + i;
  if (measured_) {
    live_extents_.assign(live.size(), {});
    for (const Label root : live) {
      if (root >= pinned) live_extents_[parents[root] - pinned] = extents_[root];
    }
    extents_.resize(pinned);
    extents_.insert(extents_.end(), live_extents_.begin(), live_extents_.end());
  }
  for (Label& label : live) label = parents[label];

  size_ = pinned;
  add(live.size());
}

void Forest::export_to(RegionSummary& summary) {
  Label* parents = parents_.data();
  if (measured_) gather_extents_at_roots();
  find_roots(summary.top.sets);
  find_roots(summary.bottom.sets);

  // A root that has its number keeps it, offset by size_, in place of a parent.
  summary.extents.clear();
  Label count = 0;
  for (Edge* edge : {&summary.top, &summary.bottom}) {
    for (Label& label : edge->sets) {
      const bool is_new = parents[label] == label;
      if (measured_ && is_new) summary.extents.push_back(extents_[label]);
      parents[label] = is_new ? size_ + count : parents[label];
      count += is_new ? 1 : 0;
      label = parents[label] - size_;
    }
  }
  summary.set_count = count;
  summary.measured = measured_;
  summary.records = records_;
}

}  // namespace minegrid
