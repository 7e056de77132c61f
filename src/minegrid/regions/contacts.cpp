#include "minegrid/regions/contacts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/regions/contacts.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "minegrid/grid/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
namespace {

/// A contact may begin in the widened column just after a cell, where another run can start in the
/// strip's far rows. Such a start is put off by one column, so that counting starts still finds
/// the cell's own run. The next column cannot hold a start too: zeros that close would touch.
HWY_INLINE Words starts_seen_from(const Word* cells, const Word* starts) {
  const Words just_after = hn::AndNot(load(cells), load_left(cells));
  const Words two_after = hn::AndNot(load_left(cells), load_left<2>(cells));
  return hn::Or(hn::AndNot(just_after, load(starts)), hn::And(two_after, load_left(starts)));
}

/// The first column of each contact. Widening also closes gaps of one cell, which lone numbers
/// can have, so a run that begins within a stretch of overlap begins another contact.
HWY_INLINE Words contact_starts(const Word* upper, const Word* lower) {
  const Words upper_left = load_left(upper);
  const Words lower_left = load_left(lower);
  const Words overlap = hn::And(hn::Or(load(upper), upper_left), hn::Or(load(lower), lower_left));
  const Words overlap_left =
      hn::And(hn::Or(upper_left, load_left<2>(upper)), hn::Or(lower_left, load_left<2>(lower)));
  const Words new_run =
      hn::Or(hn::AndNot(upper_left, load(upper)), hn::AndNot(lower_left, load(lower)));
  return hn::AndNot(hn::AndNot(new_run, overlap_left), overlap);
}

/// Turns contact bits into run indices. How many a word has cannot be predicted, so `Batch` of
/// them are written without asking, and the next word overwrites those that were too many.
template <int Batch>
void list_contacts(const Word* contacts, const Word* upper_starts, const Word* lower_starts,
                   std::size_t words, Label* upper_runs, Label* lower_runs) {
  Label upper_base = ~Label{0};
  Label lower_base = ~Label{0};
  std::size_t count = 0;
  for (std::size_t i = 0; i < words; ++i) {
    const Word upper = upper_starts[i];
    const Word lower = lower_starts[i];
    Word left = contacts[i];
    std::size_t next = count;
    count += popcount(left);
    for (int batch = Batch;; batch = 2) {
#pragma GCC unroll 8
      for (int k = 0; k < batch; ++k, ++next) {
        const Word less = left - 1;
        const Word up_to_contact = left ^ less;
        upper_runs[next] = upper_base + popcount(upper & up_to_contact);
        lower_runs[next] = lower_base + popcount(lower & up_to_contact);
        left &= less;
      }
      if (HWY_LIKELY(next >= count)) break;
    }
    upper_base += popcount(upper);
    lower_base += popcount(lower);
  }
}

}  // namespace

std::size_t contacts_kernel(SeamSide upper, SeamSide lower, std::size_t words, RowSpan marks,
                            std::vector<Label>& upper_runs, std::vector<Label>& lower_runs) {
  Word* contacts = marks.row(0);
  Word* upper_starts = marks.row(1);
  Word* lower_starts = marks.row(2);
  for (std::size_t i = 0; i < words; i += word_lanes()) {
    const Words here = contact_starts(upper.cells + i, lower.cells + i);
    const Words above = starts_seen_from(upper.cells + i, upper.starts + i);
    const Words below = starts_seen_from(lower.cells + i, lower.starts + i);
    store(here, contacts + i);
    store(above, upper_starts + i);
    store(below, lower_starts + i);
  }

  const std::size_t count = count_bits(contacts, words);
  if (upper_runs.size() < count + Contacts::spare) {
    upper_runs.resize(count + Contacts::spare);
    lower_runs.resize(count + Contacts::spare);
  }
  // A batch that most words fit in (see the union_find benchmark).
  const auto list = 2 * count < words       ? list_contacts<1>
                    : 2 * count < 5 * words ? list_contacts<4>
                    : 2 * count < 9 * words ? list_contacts<6>
                                            : list_contacts<8>;
  list(contacts, upper_starts, lower_starts, words, upper_runs.data(), lower_runs.data());
  return count;
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(contacts_kernel);

void Contacts::find(std::uint64_t width, SeamSide upper, SeamSide lower) {
  // Each row of marks has room for the vector that runs over its end.
  marks_.reshape(width + BitRows::vector_words * word_bits, 3);
  count_ = HWY_DYNAMIC_DISPATCH(contacts_kernel)(upper, lower, row_words(width), marks_.span(),
                                                 upper_, lower_);
}

}  // namespace minegrid
#endif
