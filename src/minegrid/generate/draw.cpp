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
// vector lane makes one run, and the result is the same with any number of lanes. The lanes hold
// consecutive runs of one large board, or the same run of several small boards.
#include "minegrid/generate/draw.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/generate/draw.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "minegrid/generate/streams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
namespace {

constexpr WordTag tag;
constexpr int tosses = 8;
constexpr int comparisons = 2;

/// All ones where the kth binary digit of the chance differs from the one before it. An undecided
/// cell always holds the digit that the next toss may leave it with, so these are its changes.
using DigitChanges = std::array<Word, tosses + 1>;

DigitChanges digit_changes(std::uint64_t chance) {
  DigitChanges changes;
  for (int k = 0; k < tosses; ++k) changes[k] = -((chance ^ chance >> 1) >> (63 - k) & 1);
  changes[tosses] = -(chance >> (64 - tosses) & 1);  // Back to 0, for the comparisons.
  return changes;
}

/// The next word of cells in each lane, except for the stragglers, which are left in `undecided`.
HWY_INLINE Words draw_word(const DigitChanges& changes, Words rest_of_chance, Words& a, Words& b,
                           Words& c, Words& d, Words& undecided) {
  undecided = hn::Set(tag, ~Word{0});
  Words cells = hn::Set(tag, changes[0]);
  for (int k = 1; k <= tosses; ++k) {
    undecided = hn::And(undecided, next(a, b, c, d));
    cells = hn::Xor(cells, hn::And(undecided, hn::Set(tag, changes[k])));
  }
  for (int k = 0; k < comparisons; ++k) {
    const Words others = hn::And(undecided, hn::Sub(undecided, hn::Set(tag, 1)));
    const auto is_set = hn::Lt(next(a, b, c, d), rest_of_chance);
    cells = hn::Or(cells, hn::IfThenElseZero(is_set, hn::Xor(undecided, others)));
    undecided = others;
  }
  return cells;
}

/// How the lanes differ: each is this many boards and cells further on than the one before it.
struct LaneStep {
  std::uint64_t boards = 0;
  std::uint64_t cells = 0;
};

/// Replaces the stragglers of a word in each lane by those of them that are set.
HWY_NOINLINE void settle_stragglers(const Draw& draw, LaneStep step, std::uint64_t first_cell,
                                    Word* stragglers) {
  for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
    const RandomKey key = draw.key.after(lane * step.boards);
    for (Word left = stragglers[lane]; left != 0; left &= left - 1) {
      const std::uint64_t cell = first_cell + lane * step.cells + std::countr_zero(left);
      if (key.words(RandomKey::Use::straggler, cell)[0] >= draw.chance << tosses) {
        stragglers[lane] ^= bit_of(cell);
      }
    }
  }
}

/// Makes the first `word_count` words of a run in each of `lanes` lanes. The first lane's run
/// starts at `first_cell`. The runs of one board go to `out` in turn, and those of several
/// interleaved.
template <bool OneBoard>
HWY_INLINE void draw_runs(const Draw& draw, const DigitChanges& changes, std::uint64_t first_cell,
                          std::size_t lanes, std::size_t word_count, Word* out) {
  constexpr LaneStep step = OneBoard ? LaneStep{.cells = run_cells} : LaneStep{.boards = 1};
  StreamStates streams;
  for (std::size_t lane = 0; lane < std::min(lanes, hn::Lanes(tag)); ++lane) {
    const std::uint64_t run = (first_cell + lane * step.cells) / run_cells;
    streams.set(lane, draw.key.after(lane * step.boards).words(RandomKey::Use::run, run));
  }
  Words a, b, c, d;
  streams.load(0, a, b, c, d);
  const Words rest_of_chance = hn::Set(tag, draw.chance << tosses);

  for (std::size_t word = 0; word < std::min(word_count, run_words); ++word) {
    Words undecided;
    Words cells = draw_word(changes, rest_of_chance, a, b, c, d, undecided);
    if (HWY_UNLIKELY(!hn::AllTrue(tag, hn::Eq(undecided, hn::Zero(tag))))) {
      HWY_ALIGN Word stragglers[hn::MaxLanes(tag)];
      hn::Store(undecided, tag, stragglers);
      settle_stragglers(draw, step, first_cell + word * word_bits, stragglers);
      cells = hn::Or(cells, hn::Load(tag, stragglers));
    }
    if constexpr (OneBoard) {
      const auto lane = hn::Iota(hn::RebindToSigned<WordTag>(), 0);
      hn::ScatterIndex(cells, tag, out + word, hn::ShiftLeft<std::countr_zero(run_words)>(lane));
    } else {
      hn::Store(cells, tag, out + word * CellStrings::max_boards);
    }
  }
}

}  // namespace

void draw_kernel(const Draw& draw, std::uint64_t first_cell, std::size_t word_count, Word* out) {
  const DigitChanges changes = digit_changes(draw.chance);
  for (std::size_t word = 0; word < word_count; word += hn::Lanes(tag) * run_words) {
    const std::size_t left = word_count - word;
    draw_runs<true>(draw, changes, first_cell + word * word_bits,
                    divide_rounding_up(left, run_words), left, out + word);
  }
}

void draw_lanes_kernel(const Draw& draw, CellStrings& out) {
  const DigitChanges changes = digit_changes(draw.chance);
  const std::size_t word_count = string_words(out.shape().cells());
  for (std::size_t first = 0; first < out.boards(); first += hn::Lanes(tag)) {
    for (std::size_t word = 0; word < word_count; word += run_words) {
      draw_runs<false>({draw.key.after(first), draw.chance}, changes, word * word_bits,
                       out.boards() - first, word_count - word, out.word(word) + first);
    }
  }
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(draw_kernel);
HWY_EXPORT(draw_lanes_kernel);

void Draw::make(std::uint64_t first, std::uint64_t cells, Piece& out) const {
  if (chance == 0) {
    std::fill_n(out.begin(), string_words(cells), Word{0});
  } else {
    HWY_DYNAMIC_DISPATCH(draw_kernel)(*this, first, string_words(cells), out.data());
  }
}

void Draw::make(CellStrings& out) const {
  if (chance == 0) {
    std::fill(out.word(0), out.word(string_words(out.shape().cells())), Word{0});
  } else {
    HWY_DYNAMIC_DISPATCH(draw_lanes_kernel)(*this, out);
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
