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

#include <algorithm>

#include "minegrid/grid/bit_rows.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<Word, BitRows::vector_words>;
using Words = hn::Vec<WordTag>;

HWY_INLINE std::size_t word_lanes() { return hn::Lanes(WordTag()); }

HWY_INLINE Words load(const Word* at) {
  Words words = hn::LoadU(WordTag(), at);
#if HWY_COMPILER_GCC_ACTUAL && HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  // GCC would load the vector again for each use, and most of ours straddle two cache lines. The
  // empty statement hides where it came from (see the stencil benchmark).
  asm("" : "+v"(words.raw));
#endif
  return words;
}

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
  return hn::IfThenElseZero(hn::FirstN(WordTag(), std::min(end - i, word_lanes())), words);
}

HWY_INLINE std::uint64_t sum_of_lanes(Words counts) {
  return hn::GetLane(hn::SumOfLanes(WordTag(), counts));
}

HWY_INLINE std::uint32_t popcount(Word word) {
  return static_cast<std::uint32_t>(hwy::PopCount(word));
}

/// The bits that are set in each lane.
HWY_INLINE Words popcounts(Words words) {
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL && HWY_TARGET <= HWY_SSE4
  // These targets count bytes by table, and Highway would add the bytes up in three steps.
  return hn::SumsOf8(
      hn::PopulationCount(hn::BitCast(hn::Repartition<std::uint8_t, WordTag>(), words)));
#else
  return hn::PopulationCount(words);
#endif
}

/// A bit-sliced adder: every cell of the three inputs is summed at once.
HWY_INLINE void add(Words a, Words b, Words c, Words& ones, Words& twos) {
  const Words odd = hn::Xor(a, b);
  ones = hn::Xor(odd, c);
  twos = hn::Or(hn::And(a, b), hn::And(odd, c));
}

/// The bits that are set in the `end` words at `words`.
HWY_INLINE std::uint64_t count_bits(const Word* words, std::size_t end) {
  const std::size_t lanes = word_lanes();
  std::uint64_t count = 0;
  std::size_t i = 0;
  if (end >= 8 * lanes) {  // A few words are counted sooner than lanes are summed.
    // Adding four vectors bit by bit leaves only one to count, that of the fours.
    Words ones = hn::Zero(WordTag());
    Words twos = ones;
    Words four_counts = ones;
    for (; i + 4 * lanes <= end; i += 4 * lanes) {
      Words first_twos, second_twos, fours;
      add(load(words + i), load(words + i + lanes), ones, ones, first_twos);
      add(load(words + i + 2 * lanes), load(words + i + 3 * lanes), ones, ones, second_twos);
      add(first_twos, second_twos, twos, twos, fours);
      four_counts = hn::Add(four_counts, popcounts(fours));
    }
    count = sum_of_lanes(hn::Add(hn::ShiftLeft<2>(four_counts),
                                 hn::Add(hn::ShiftLeft<1>(popcounts(twos)), popcounts(ones))));
  }
  for (; i < end; ++i) count += popcount(words[i]);
  return count;
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
