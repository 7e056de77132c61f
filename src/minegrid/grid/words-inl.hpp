// Vectors of words from bit rows: loads, each cell's neighbours, and counting. Lane shifts cannot
// carry a bit into the next word, so a second load, one word off, supplies it.

// Highway includes this header once for each target.
#if defined(MINEGRID_GRID_WORDS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef MINEGRID_GRID_WORDS_INL_HPP
#undef MINEGRID_GRID_WORDS_INL_HPP
#else
#define MINEGRID_GRID_WORDS_INL_HPP
#endif

#include <hwy/highway.h>

#include "minegrid/grid/bit_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<Word, BitRows::vector_words>;
using Words = hn::Vec<WordTag>;

HWY_INLINE std::size_t word_lanes() { return hn::Lanes(WordTag()); }
HWY_INLINE Words load(const Word* at) { return hn::LoadU(WordTag(), at); }
HWY_INLINE void store(Words words, Word* at) { hn::StoreU(words, WordTag(), at); }

/// Each cell takes the value `Columns` to its left. `before` was loaded one word earlier.
template <int Columns = 1>
HWY_INLINE Words from_left(Words here, Words before) {
  return hn::Or(hn::ShiftLeft<Columns>(here), hn::ShiftRight<word_bits - Columns>(before));
}

/// Each cell takes the value to its right. `after` was loaded one word later.
HWY_INLINE Words from_right(Words here, Words after) {
  return hn::Or(hn::ShiftRight<1>(here), hn::ShiftLeft<word_bits - 1>(after));
}

template <int Columns = 1>
HWY_INLINE Words load_left(const Word* at) {
  return from_left<Columns>(load(at), load(at - 1));
}
HWY_INLINE Words load_right(const Word* at) { return from_right(load(at), load(at + 1)); }

/// The lanes of the vector at word `i` that lie before `end`; the others are zero.
HWY_INLINE Words before_end(Words words, std::size_t i, std::size_t end) {
  return hn::IfThenElseZero(hn::FirstN(WordTag(), end - i), words);
}

HWY_INLINE std::uint64_t sum_of_lanes(Words counts) {
  return hn::GetLane(hn::SumOfLanes(WordTag(), counts));
}

HWY_INLINE std::uint32_t popcount(Word word) {
  return static_cast<std::uint32_t>(hwy::PopCount(word));
}

/// The bits that are set in the `end` words at `words`.
HWY_INLINE std::uint64_t count_bits(const Word* words, std::size_t end) {
  std::uint64_t count = 0;
  std::size_t i = 0;
  if (end >= 8 * word_lanes()) {  // A few words are counted sooner than lanes are summed.
    Words counts = hn::Zero(WordTag());
    for (; i + word_lanes() <= end; i += word_lanes()) {
      counts = hn::Add(counts, hn::PopulationCount(load(words + i)));
    }
    count = sum_of_lanes(counts);
  }
  for (; i < end; ++i) count += popcount(words[i]);
  return count;
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
