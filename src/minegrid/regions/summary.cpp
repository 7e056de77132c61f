#include "minegrid/regions/summary.hpp"

#include <algorithm>
#include <utility>

#include "minegrid/base/borrowed.hpp"
#include "minegrid/regions/contacts.hpp"
#include "minegrid/regions/forest.hpp"
#include "minegrid/regions/windings.hpp"

namespace minegrid {
namespace {

/// Joins the bottom edge of one summary to the top edge of another, or of the same.
class EdgeJoin {
 public:
  void start(const RegionSummary& summary) {
    forest_.reset(summary.measured);
    loops_ = {};
  }

  /// Takes in a summary's sets, and returns the label of its first.
  Label add(RegionSummary& summary) {
    const Label base = forest_.add(summary.set_count);
    if (summary.measured) {
      forest_.set_extents(base, summary.extents);
      Records& records = forest_.records();
      records = {std::max(records.largest, summary.records.largest),
                 records.spans_left_right || summary.records.spans_left_right};
    }
    if (std::optional<SizeCounts>& sizes = forest_.closed_sizes(); !sizes) {
      sizes = std::move(summary.closed_sizes);
    } else if (summary.closed_sizes) {
      sizes->add(*summary.closed_sizes);
    }
    if (summary.torus) loops_.left_right |= summary.torus->loops.left_right;
    return base;
  }

  /// Returns how many regions fewer there are. The sets of `upper` have the labels from 0.
  std::size_t join(const RegionSummary& upper, const RegionSummary& lower, Label lower_base) {
    find_contacts(upper.bottom, lower.top);
    if (upper.torus) add_corner_contacts(upper.bottom, lower.top);
    if (upper.torus && upper.measured) wind(upper, lower, lower_base);
    for (Label& run : contacts_.upper()) run = upper.bottom.sets[run];
    for (Label& run : contacts_.lower()) run = lower_base + lower.top.sets[run];
    return forest_.unite(contacts_.upper(), contacts_.lower());
  }

  /// The summary's edges must hold labels.
  void export_to(RegionSummary& summary) {
    if (summary.torus && summary.measured) {
      add_turns(summary.top, summary.torus->top_turns);
      add_turns(summary.bottom, summary.torus->bottom_turns);
      summary.torus->loops = loops_;
    }
    forest_.export_to(summary);
  }

 private:
  /// Each edge is a strip of one row.
  void find_contacts(const Edge& upper, const Edge& lower) {
    const ConstRowSpan above = upper.cells.span();
    const ConstRowSpan below = lower.cells.span();
    starts_.reshape(above.width(), 2);
    find_runs({above}, starts_.rows(0, 1));
    find_runs({below}, starts_.rows(1, 1));
    seam_.mark(above.data(), {below}, starts_.span());
    list_contacts(seam_, 0, contacts_);
  }

  /// Appends the contacts across the sides, which are diagonal.
  void add_corner_contacts(const Edge& upper, const Edge& lower) {
    const auto add = [this](std::size_t upper_run, std::size_t lower_run, std::int64_t turns) {
      contacts_.resize(contacts_.upper().size() + 1);
      contacts_.upper().back() = static_cast<Label>(upper_run);
      contacts_.lower().back() = static_cast<Label>(lower_run);
      corner_turns_.push_back(turns);
    };
    const ConstRowSpan above = upper.cells.span();
    const ConstRowSpan below = lower.cells.span();
    const std::uint64_t last = above.width() - 1;
    corner_turns_.clear();
    if (above.test(0, last) && below.test(0, 0)) add(upper.sets.size() - 1, 0, 1);
    if (above.test(0, 0) && below.test(0, last)) add(0, lower.sets.size() - 1, -1);
  }

  void wind(const RegionSummary& upper, const RegionSummary& lower, Label lower_base) {
    const std::vector<std::int64_t>& turns_above = upper.torus.value().bottom_turns;
    const std::vector<std::int64_t>& turns_below = lower.torus.value().top_turns;
    const std::size_t first_corner = contacts_.upper().size() - corner_turns_.size();
    windings_.reset(forest_.size());
    for (std::size_t i = 0; i < contacts_.upper().size(); ++i) {
      const Label above = contacts_.upper()[i];
      const Label below = contacts_.lower()[i];
      const std::int64_t across = i < first_corner ? 0 : corner_turns_[i - first_corner];
      const Turns turns{.right = turns_above[above] + across - turns_below[below],
                        .down = &upper == &lower ? 1 : 0};
      windings_.join(upper.bottom.sets[above], lower_base + lower.top.sets[below], turns, loops_);
    }
  }

  void add_turns(const Edge& edge, std::vector<std::int64_t>& turns) {
    for (std::size_t run = 0; run < turns.size(); ++run)
      turns[run] += windings_.turns_to(edge.sets[run]).right;
  }

  Forest forest_;
  BitRows starts_;
  Seams seam_;
  ContactLists contacts_;
  std::vector<std::int64_t> corner_turns_;
  Windings windings_;
  Loops loops_;
};

}  // namespace

bool RegionSummary::spans_top_bottom() const {
  // The regions on the top edge have the lowest numbers.
  return !top.sets.empty() && !bottom.sets.empty() &&
         std::ranges::min(bottom.sets) <= std::ranges::max(top.sets);
}

void merge(RegionSummary& upper, RegionSummary& lower) {
  EdgeJoin edges;
  edges.start(upper);
  edges.add(upper);
  const Label lower_base = edges.add(lower);
  upper.count += lower.count - edges.join(upper, lower, lower_base);

  std::swap(upper.bottom, lower.bottom);
  if (upper.torus && lower.torus) std::swap(upper.torus->bottom_turns, lower.torus->bottom_turns);
  for (Label& set : upper.bottom.sets) set += lower_base;
  edges.export_to(upper);
}

void join_ends(RegionSummary& torus) {
  // Small boards come by the million, so their buffers are kept. Those of a wide board are not.
  constexpr std::uint64_t most_kept_width = 1 << 16;
  const auto join_with = [&](EdgeJoin& edges) {
    edges.start(torus);
    torus.count -= edges.join(torus, torus, edges.add(torus));
    edges.export_to(torus);
  };
  if (torus.top.cells.width() <= most_kept_width) return join_with(*Borrowed<EdgeJoin>());
  EdgeJoin edges;
  join_with(edges);
}

}  // namespace minegrid
