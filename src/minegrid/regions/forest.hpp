// The union-find.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "minegrid/regions/summary.hpp"

namespace minegrid {

/// Disjoint sets of labels. A parent is never higher than its child, so the oldest label names a
/// set, and one backward sweep carries every extent to its root.
class Forest {
 public:
  /// Empties the forest and keeps its memory. Extents are tracked only if `measured`.
  void reset(bool measured);

  Label size() const { return size_; }
  bool measured() const { return measured_; }

  /// Adds sets of one label each, and returns their labels: valid until the next change.
  std::span<const Label> add(std::size_t count);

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
