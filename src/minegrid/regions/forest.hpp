// The union-find.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "minegrid/regions/summary.hpp"

namespace minegrid {

/// Stores `count` labels that run on from `first` at labels[at], making room if need be. It works
/// in whole groups, since a short loop's length cannot be predicted, and so overwrites a few more.
inline void number_from(Label first, std::size_t count, std::vector<Label>& labels,
                        std::size_t at = 0) {
  constexpr Label group = 8;
  if (labels.size() < at + count + group) labels.resize(at + count + group);
  Label* out = &labels[at];
  for (const Label* end = out + count; out < end; out += group, first += group) {
    for (Label i = 0; i < group; ++i) out[i] = first + i;
  }
}

/// Disjoint sets of labels. A parent is never higher than its child, so the oldest label names a
/// set, and one backward sweep carries every extent to its root.
class Forest {
 public:
  /// Empties the forest and keeps its memory. Extents are tracked only if `measured`.
  void reset(bool measured);

  Label size() const { return size_; }
  bool measured() const { return measured_; }

  /// Adds sets of one label each, and returns the first of them.
  Label add(std::size_t count) {
    const Label first = size_;
    size_ += static_cast<Label>(count);
    number_from(first, count, parents_, first);
    if (measured_) extents_.resize(size_);
    return first;
  }

  /// Replaces each label by the lowest of its set.
  void find_roots(std::span<Label> labels);

  /// What has been counted under this label. It need not be a root.
  Extent& extent(Label label) { return extents_[label]; }

  /// Joins the sets of left[i] and right[i] for each i. Returns how many sets fewer there are.
  std::size_t unite(std::span<const Label> left, std::span<const Label> right);

  /// Frees every label but those below `pinned` and those of the sets in `live`, which it rewrites.
  void compact(Label pinned, std::span<Label> live);

  /// Replaces the labels in the summary's edges by dense numbers for their sets, and fills in the
  /// extents and records. The forest must be reset before further use.
  void export_to(RegionSummary& summary);

  Records& records() { return records_; }

 private:
  void gather_extents_at_roots();

  std::vector<Label> parents_;  // Only the first size_ are in use.
  Label size_ = 0;
  bool measured_ = false;
  std::vector<Extent> extents_;
  std::vector<Extent> live_extents_;
  Records records_;
};

}  // namespace minegrid
