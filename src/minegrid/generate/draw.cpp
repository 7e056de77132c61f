// To set a cell with probability p, toss a coin until it shows 0. If that took k tosses, the cell
// becomes the kth binary digit of p. A random word is one toss for each of 64 cells:
//
//     p = 0.011...    toss 1   0 1 1 0 1
//                     toss 2   . 0 1 . 0
//                     toss 3   . . 0 . .
//                     cells    0 1 1 0 1
//
// After eight tosses, one word in five still has an undecided cell. Two more random words settle a
// word's first two such cells, each by one comparison with the rest of p. That leaves a straggler
// in one word of 500, and Philox settles it directly.
//
// Every word thus takes ten steps of its stream. That is a little faster than tossing until all
// cells are decided, which ends in a mispredicted branch, and it keeps the streams apart: each
// vector lane makes one run, and the result is the same with any number of lanes.
#include "minegrid/generate/draw.hpp"

#include <algorithm>
#include <bit>

#include "minegrid/generate/cell_string.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/generate/draw.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t max_lanes = BitRows::vector_words;
using Tag = hn::CappedTag<Word, max_lanes>;
using Vector = hn::Vec<Tag>;

constexpr int tosses = 8;
constexpr int comparisons = 2;

/// Xoshiro::next() in every lane. Scalable vectors cannot be members, so the state is passed in.
HWY_INLINE Vector next(Vector& a, Vector& b, Vector& c, Vector& d) {
  const Vector result = hn::Add(hn::RotateRight<64 - 23>(hn::Add(a, d)), a);
  const Vector shifted = hn::ShiftLeft<17>(b);
  c = hn::Xor(c, a);
  d = hn::Xor(d, b);
  b = hn::Xor(b, c);
  a = hn::Xor(a, d);
  c = hn::Xor(c, shifted);
  d = hn::RotateRight<64 - 45>(d);
  return result;
}

/// All ones where the kth binary digit of the chance differs from the one before it. An undecided
/// cell always holds the digit that the next toss may leave it with, so these are its changes.
using DigitChanges = std::array<Word, tosses + 1>;

DigitChanges digit_changes(std::uint64_t chance) {
  DigitChanges changes;
  for (int k = 0; k < tosses; ++k) changes[k] = -((chance ^ chance >> 1) >> (63 - k) & 1);
  changes[tosses] = -(chance >> (64 - tosses) & 1);  // Back to 0, for the comparisons.
  return changes;
}

/// Settles the undecided cells of one word in each of several runs. The first has `first_cell`.
HWY_NOINLINE void settle_stragglers(const Draw& draw, const Word* undecided,
                                    std::uint64_t first_cell, Word* out) {
  for (std::size_t lane = 0; lane < hn::Lanes(Tag()); ++lane) {
    for (Word left = undecided[lane]; left != 0; left &= left - 1) {
      const std::uint64_t cell = first_cell + lane * run_cells + std::countr_zero(left);
      if (draw.key.words(RandomKey::Use::straggler, cell)[0] < draw.chance << tosses) {
        out[lane * run_words] |= bit_of(cell);
      }
    }
  }
}

/// Makes the run that starts at `first_cell` and those after it, one per lane, as far as they are
/// needed for `word_count` words.
HWY_INLINE void draw_runs(const Draw& draw, const DigitChanges& changes, std::uint64_t first_cell,
                          std::size_t word_count, Word* out) {
  const Tag tag;
  const hn::RebindToSigned<Tag> index_tag;
  HWY_ALIGN Word states[4][hn::MaxLanes(tag)] = {};
  for (std::size_t lane = 0; lane < hn::Lanes(tag) && lane * run_words < word_count; ++lane) {
    const FourWords state = draw.key.words(RandomKey::Use::run, first_cell / run_cells + lane);
    for (std::size_t i = 0; i < state.size(); ++i) states[i][lane] = state[i];
  }
  Vector a = hn::Load(tag, states[0]);
  Vector b = hn::Load(tag, states[1]);
  Vector c = hn::Load(tag, states[2]);
  Vector d = hn::Load(tag, states[3]);
  const Vector rest_of_chance = hn::Set(tag, draw.chance << tosses);
  const auto run_starts = hn::ShiftLeft<std::countr_zero(run_words)>(hn::Iota(index_tag, 0));

  for (std::size_t word = 0; word < std::min(word_count, run_words); ++word) {
    Vector undecided = hn::Set(tag, ~Word{0});
    Vector cells = hn::Set(tag, changes[0]);
    for (int k = 1; k <= tosses; ++k) {
      undecided = hn::And(undecided, next(a, b, c, d));
      cells = hn::Xor(cells, hn::And(undecided, hn::Set(tag, changes[k])));
    }
    for (int k = 0; k < comparisons; ++k) {
      const Vector others = hn::And(undecided, hn::Sub(undecided, hn::Set(tag, 1)));
      const auto is_set = hn::Lt(next(a, b, c, d), rest_of_chance);
      cells = hn::Or(cells, hn::IfThenElseZero(is_set, hn::Xor(undecided, others)));
      undecided = others;
    }
    hn::ScatterIndex(cells, tag, out + word, run_starts);
    if (HWY_UNLIKELY(!hn::AllTrue(tag, hn::Eq(undecided, hn::Zero(tag))))) {
      HWY_ALIGN Word stragglers[hn::MaxLanes(tag)];
      hn::Store(undecided, tag, stragglers);
      settle_stragglers(draw, stragglers, first_cell + word * word_bits, out + word);
    }
  }
}

}  // namespace

void draw_kernel(const Draw& draw, std::uint64_t first_cell, std::size_t word_count, Word* out) {
  const DigitChanges changes = digit_changes(draw.chance);
  for (std::size_t word = 0; word < word_count; word += hn::Lanes(Tag()) * run_words) {
    draw_runs(draw, changes, first_cell + word * word_bits, word_count - word, out + word);
  }
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(draw_kernel);

void Draw::make(std::uint64_t first, std::uint64_t cells, Piece& out) const {
  if (chance == 0) {
    std::fill_n(out.begin(), string_words(cells), Word{0});
  } else {
    HWY_DYNAMIC_DISPATCH(draw_kernel)(*this, first, string_words(cells), out.data());
  }
}

bool Draw::has(std::uint64_t cell) const {
  if (chance == 0) return false;
  const std::uint64_t offset = cell % run_cells;
  Piece piece;
  make(cell - offset, offset + 1, piece);
  return (piece[offset / word_bits] & bit_of(offset)) != 0;
}

}  // namespace minegrid
#endif
