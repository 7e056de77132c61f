#include "minegrid/regions/strip.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/regions/strip.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "minegrid/grid/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {

std::size_t runs_kernel(ConstRowSpan strip, Word* starts) {
  // Repeating the last row of a short strip changes none of its regions.
  const std::size_t last = strip.height() - 1;
  const Word* row_0 = strip.row(0);
  const Word* row_1 = strip.row(std::min<std::size_t>(1, last));
  const Word* row_2 = strip.row(std::min<std::size_t>(2, last));
  const Word* row_3 = strip.row(last);
  const std::size_t words = strip.stride();
  for (std::size_t i = 0; i < words; i += word_lanes()) {
    const Words upper = hn::Or(load(row_0 + i), load(row_1 + i));
    const Words middle = hn::Or(load(row_1 + i), load(row_2 + i));
    const Words lower = hn::Or(load(row_2 + i), load(row_3 + i));
    const Words upper_before = hn::Or(load(row_0 + i - 1), load(row_1 + i - 1));
    const Words middle_before = hn::Or(load(row_1 + i - 1), load(row_2 + i - 1));
    const Words lower_before = hn::Or(load(row_2 + i - 1), load(row_3 + i - 1));
    // Two columns touch if both have a cell within the same pair of rows.
    const Words linked = hn::Or(hn::And(upper, from_left(upper, upper_before)),
                                hn::Or(hn::And(middle, from_left(middle, middle_before)),
                                       hn::And(lower, from_left(lower, lower_before))));
    store(hn::AndNot(linked, hn::Or(upper, lower)), starts + i);
  }
  return count_bits(starts, words);
}

/// Bit i says whether values[i] equals values[i + 1], for the first `count` of at most 64.
HWY_INLINE Word equals_next(const Label* values, std::size_t count) {
  const hn::CappedTag<Label, Contacts::spare / 2> d;
  Word bits = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
    Word lanes = 0;
    hn::StoreMaskBits(d, hn::Eq(hn::LoadU(d, values + i), hn::LoadU(d, values + i + 1)),
                      reinterpret_cast<std::uint8_t*>(&lanes));
    bits |= lanes << i;
  }
  return bits & ~Word{0} >> (word_bits - count);
}

std::size_t inherit_kernel(Contacts& contacts, const Label* upper_labels, Label* lower_labels,
                           Forest& forest) {
  Label* above = contacts.upper().data();
  Label* below = contacts.lower().data();
  const std::size_t count = contacts.upper().size();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const Label label = upper_labels[above[i]];
    lower_labels[below[i]] = label;
    above[i] = label;
  }

  // Only a further contact of the same lower run, with another label, needs the union-find. Those
  // pairs of labels are packed to the front of the two lists. (Highway 1.0's CompressStore would
  // copy its table on every call.)
  std::size_t further_contacts = 0;
  std::size_t pairs = 0;
  for (std::size_t first = 0; first + 1 < count; first += word_bits) {
    const std::size_t group = std::min(count - 1 - first, word_bits);
    const Word same_run = equals_next(below + first, group);
    further_contacts += popcount(same_run);
    for (Word meet = same_run & ~equals_next(above + first, group); meet != 0; meet &= meet - 1) {
      const Label* labels = above + first + hwy::Num0BitsBelowLS1Bit_Nonzero64(meet);
      below[pairs] = labels[1];
      above[pairs++] = labels[0];
    }
  }
  return count - further_contacts + (pairs > 0 ? forest.unite({above, pairs}, {below, pairs}) : 0);
}

void measure_kernel(ConstRowSpan strip, const Word* starts, const Label* labels, Extent* extents) {
  Extent before_first_run;
  Extent* run = &before_first_run;
  for (std::size_t i = 0; i < strip.stride(); ++i) {
    std::array<Word, zero_strip_rows> rows{};
    for (std::size_t y = 0; y < strip.height(); ++y) rows[y] = strip.row(y)[i];
    std::uint64_t counted = 0;
    for (Word left = starts[i];; left &= left - 1) {
      const Word before = ~left & (left - 1);  // With no start left, the whole word.
      const std::uint64_t cells = popcount(rows[0] & before) + popcount(rows[1] & before) +
                                  popcount(rows[2] & before) + popcount(rows[3] & before);
      run->cells += cells - counted;
      counted = cells;
      if (left == 0) break;
      run = &extents[*labels++];
    }
  }
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(runs_kernel);
HWY_EXPORT(inherit_kernel);
HWY_EXPORT(measure_kernel);

std::size_t find_runs(ConstRowSpan strip, BitRows& starts) {
  starts.reshape(strip.width(), 1);
  return HWY_DYNAMIC_DISPATCH(runs_kernel)(strip, starts.span().data());
}

std::size_t inherit_labels(Contacts& contacts, const Label* upper_labels, Label* lower_labels,
                           Forest& forest) {
  return HWY_DYNAMIC_DISPATCH(inherit_kernel)(contacts, upper_labels, lower_labels, forest);
}

void measure_runs(ConstRowSpan strip, const BitRows& starts, std::span<const Label> labels,
                  Forest& forest) {
  if (labels.empty()) return;
  HWY_DYNAMIC_DISPATCH(measure_kernel)
  (strip, starts.span().data(), labels.data(), &forest.extent(0));
  for (std::size_t y = 0; y < strip.height(); ++y) {
    if (strip.test(y, 0)) forest.extent(labels.front()).sides |= Extent::left;
    if (strip.test(y, strip.width() - 1)) forest.extent(labels.back()).sides |= Extent::right;
  }
}

}  // namespace minegrid
#endif
