#include "minegrid/regions/summary.hpp"

#include <algorithm>
#include <utility>

#include "minegrid/regions/strip.hpp"

namespace minegrid {

bool RegionSummary::spans_top_bottom() const {
  // The regions on the top edge have the lowest numbers.
  return !top.sets.empty() && !bottom.sets.empty() &&
         std::ranges::min(bottom.sets) <= std::ranges::max(top.sets);
}

void merge(RegionSummary& upper, RegionSummary& lower) {
  Forest forest;
  forest.reset(upper.measured);
  forest.add(upper.set_count + lower.set_count);
  const Label lower_base = upper.set_count;
  if (upper.measured) {
    for (Label set = 0; set < upper.set_count; ++set) forest.extent(set) = upper.extents[set];
    for (Label set = 0; set < lower.set_count; ++set) {
      forest.extent(lower_base + set) = lower.extents[set];
    }
    forest.records() = {std::max(upper.records.largest, lower.records.largest),
                        upper.records.spans_left_right || lower.records.spans_left_right};
  }

  // Each edge is a strip of one row.
  const ConstRowSpan above = upper.bottom.cells.span();
  const ConstRowSpan below = lower.top.cells.span();
  BitRows above_starts;
  BitRows below_starts;
  find_runs(above, above_starts);
  find_runs(below, below_starts);
  Contacts contacts;
  contacts.find(above.width(), {above.data(), above_starts.span().data()},
                {below.data(), below_starts.span().data()});
  for (Label& run : contacts.upper()) run = upper.bottom.sets[run];
  for (Label& run : contacts.lower()) run = lower_base + lower.top.sets[run];
  upper.count += lower.count - forest.unite(contacts.upper(), contacts.lower());

  std::swap(upper.bottom, lower.bottom);
  for (Label& set : upper.bottom.sets) set += lower_base;
  forest.export_to(upper);
}

}  // namespace minegrid
