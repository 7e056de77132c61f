#include "minegrid/regions/summary.hpp"

#include <algorithm>
#include <utility>

#include "minegrid/regions/contacts.hpp"
#include "minegrid/regions/forest.hpp"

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
    forest.set_extents(0, upper.extents);
    forest.set_extents(lower_base, lower.extents);
    forest.records() = {std::max(upper.records.largest, lower.records.largest),
                        upper.records.spans_left_right || lower.records.spans_left_right};
    forest.closed_sizes() = std::move(upper.closed_sizes);
    if (forest.closed_sizes()) forest.closed_sizes()->add(lower.closed_sizes.value());
  }

  // Each edge is a strip of one row.
  const ConstRowSpan above = upper.bottom.cells.span();
  const ConstRowSpan below = lower.top.cells.span();
  BitRows starts(above.width(), 2);
  find_runs({above}, starts.rows(0, 1));
  find_runs({below}, starts.rows(1, 1));
  Seams seam;
  seam.mark(above.data(), {below}, starts.span());
  ContactLists contacts;
  list_contacts(seam, 0, contacts);
  for (Label& run : contacts.upper()) run = upper.bottom.sets[run];
  for (Label& run : contacts.lower()) run = lower_base + lower.top.sets[run];
  upper.count += lower.count - forest.unite(contacts.upper(), contacts.lower());

  std::swap(upper.bottom, lower.bottom);
  for (Label& set : upper.bottom.sets) set += lower_base;
  forest.export_to(upper);
}

}  // namespace minegrid
