// Several random streams at once, one in each vector lane.

// Highway includes this header once for each target.
#if defined(MINEGRID_GENERATE_STREAMS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef MINEGRID_GENERATE_STREAMS_INL_HPP
#undef MINEGRID_GENERATE_STREAMS_INL_HPP
#else
#define MINEGRID_GENERATE_STREAMS_INL_HPP
#endif

#include <hwy/highway.h>

#include "minegrid/generate/cell_string.hpp"
#include "minegrid/generate/random.hpp"
#include "minegrid/grid/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {

/// The states of several streams, in memory. While a vector of them runs, its state is four
/// variables, since scalable vectors cannot be members of a class.
class StreamStates {
 public:
  HWY_INLINE void set(std::size_t stream, const FourWords& state) {
    for (std::size_t i = 0; i < state.size(); ++i) words_[i][stream] = state[i];
  }

  HWY_INLINE void load(std::size_t first, Words& a, Words& b, Words& c, Words& d) const {
    a = hn::Load(WordTag(), words_[0] + first);
    b = hn::Load(WordTag(), words_[1] + first);
    c = hn::Load(WordTag(), words_[2] + first);
    d = hn::Load(WordTag(), words_[3] + first);
  }

  HWY_INLINE void store(std::size_t first, Words a, Words b, Words c, Words d) {
    hn::Store(a, WordTag(), words_[0] + first);
    hn::Store(b, WordTag(), words_[1] + first);
    hn::Store(c, WordTag(), words_[2] + first);
    hn::Store(d, WordTag(), words_[3] + first);
  }

 private:
  HWY_ALIGN Word words_[4][CellStrings::max_boards] = {};
};

/// Xoshiro::next() in every lane.
HWY_INLINE Words next(Words& a, Words& b, Words& c, Words& d) {
  const Words result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(a, d)), a);
  const Words shifted = hn::ShiftLeft<17>(b);
  c = hn::Xor(c, a);
  d = hn::Xor(d, b);
  b = hn::Xor(b, c);
  a = hn::Xor(a, d);
  c = hn::Xor(c, shifted);
  d = hn::RotateRight<64 - 45>(d);
  return result;
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
