// The first marks come from the coin tosses of draw.cpp, last toss first. On an expert board,
// dealing thus takes about 60% of the time of picking every mine, and half that of Floyd's method.
//
// Small boards are dealt several at once, each with its own stream in its own vector lane. Lanes
// cannot cheaply address a word each, so for the picks they only make the random words, a round of
// a few at a time. Plain code then applies each board's round with no branch to mispredict.
#include "minegrid/generate/deal.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/generate/deal.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "minegrid/generate/streams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
namespace {

constexpr WordTag tag;
constexpr std::size_t max_boards = CellStrings::max_boards;
using PerBoard = std::array<Word, max_boards>;

/// The next few random words of every board.
using Round = std::array<PerBoard, 6>;

/// For the boards in the vector that starts at `first`.
HWY_INLINE void make_round(StreamStates& streams, std::size_t first, Round& round) {
  Words a, b, c, d;
  streams.load(first, a, b, c, d);
  for (PerBoard& words : round) hn::Store(next(a, b, c, d), tag, &words[first]);
  streams.store(first, a, b, c, d);
}

/// Picks a board's cells as Xoshiro::below() does, and sets them for as long as `surplus`, a signed
/// number, is negative. Returns what it has become.
HWY_INLINE Word set_cells(const Round& round, std::size_t board, std::uint64_t cells,
                          std::uint64_t too_low, Word surplus, Word* string) {
#pragma GCC unroll 16
  for (const PerBoard& words : round) {
    const DoubleWord product = DoubleWord{words[board]} * cells;
    if (HWY_UNLIKELY(low_word(product) < too_low)) continue;
    const std::uint64_t cell = high_word(product);
    Word& word = string[cell / word_bits * max_boards];
    const Word before = word;
    word = before | surplus >> 63 << cell % word_bits;
    surplus += before < word ? 1 : 0;
  }
  return surplus;
}

/// Sets cells at random until no board's surplus is negative any more.
HWY_INLINE void pick_in_lanes(StreamStates& streams, std::uint64_t cells, PerBoard& surplus,
                              CellStrings& strings) {
  const std::uint64_t too_low = -cells % cells;
  const unsigned vector_mask = (1U << hn::Lanes(tag)) - 1;
  HWY_ALIGN Round round;
  for (unsigned unfinished = (1U << strings.boards()) - 1; unfinished != 0;) {
    for (std::size_t first = 0; first < max_boards; first += hn::Lanes(tag)) {
      if ((unfinished >> first & vector_mask) == 0) continue;
      make_round(streams, first, round);
    }
    for (unsigned left = std::exchange(unfinished, 0); left != 0; left &= left - 1) {
      const int board = std::countr_zero(left);
      surplus[board] =
          set_cells(round, board, cells, too_low, surplus[board], strings.word(0) + board);
      unfinished |= static_cast<unsigned>(surplus[board] >> 63) << board;
    }
  }
}

/// Marks free cells at the rough density, and counts them. The vectors take turns word by word, as
/// each step of a stream has to wait for the one before.
HWY_INLINE void mark_in_lanes(StreamStates& streams, const Quota& quota, const Word* free,
                              PerBoard& marked, CellStrings& out) {
  const std::uint64_t density = quota.rough_density;
  const int digits = quota.rough_digits;
  const std::size_t boards = out.boards();
  for (std::size_t i = 0, word_count = string_words(quota.cells); i < word_count; ++i) {
    for (std::size_t first = 0; first < boards; first += hn::Lanes(tag)) {
      Words a, b, c, d;
      streams.load(first, a, b, c, d);
      Words word = hn::Zero(tag);
      for (int k = std::countr_zero(density); k < digits; ++k) {
        const Words toss = next(a, b, c, d);
        word = (density >> k & 1) != 0 ? hn::Or(word, toss) : hn::And(word, toss);
      }
      streams.store(first, a, b, c, d);
      word = hn::And(word, hn::Set(tag, free[i]));
      hn::Store(word, tag, out.word(i) + first);
      hn::Store(hn::Add(hn::Load(tag, &marked[first]), popcounts(word)), tag, &marked[first]);
    }
  }
}

/// Inverts the free cells in the lanes where `flip` is all ones, and makes the others like `rest`.
HWY_INLINE void flip_free_cells(Words flip, Words rest, const Word* free, std::size_t word_count,
                                Word* strings) {
  for (std::size_t i = 0; i < word_count; ++i, strings += CellStrings::max_boards) {
    const Words is_free = hn::Set(tag, free[i]);
    const Words flipped = hn::Xor(hn::Load(tag, strings), flip);
    hn::Store(hn::OrAnd(hn::AndNot(is_free, rest), is_free, flipped), tag, strings);
  }
}

}  // namespace

// Picks only ever set cells. A board with too many marks is inverted while it is picked, and the
// reserved cells are set meanwhile, so that picks pass over them.

void deal_kernel(Xoshiro random, const Quota& quota, Word* string) {
  const std::uint64_t cells = quota.cells;
  const std::size_t word_count = string_words(cells);
  const std::uint64_t density = quota.rough_density;
  const int digits = quota.rough_digits;
  const auto invert = [=] { std::transform(string, string + word_count, string, std::bit_not()); };

  for (std::size_t i = 0; i < word_count; ++i) {
    Word word = 0;
    for (int k = std::countr_zero(density); k < digits; ++k) {
      word = (density >> k & 1) != 0 ? word | random.next() : word & random.next();
    }
    string[i] = word;
  }
  for (const auto& [word, mask] : quota.reserved) string[word] &= ~mask;

  const std::uint64_t marked = count_cells(string, quota.cells);
  const bool too_many = marked > quota.marks;
  if (too_many) invert();
  for (const auto& [word, mask] : quota.reserved) string[word] |= mask;
  for (std::uint64_t left = too_many ? marked - quota.marks : quota.marks - marked; left > 0;) {
    const std::uint64_t cell = random.below(cells);
    left -= ~string[cell / word_bits] >> cell % word_bits & 1;
    string[cell / word_bits] |= bit_of(cell);
  }
  if (too_many != quota.marks_are_safe) invert();
  for (const auto& [word, mask] : quota.reserved) string[word] &= ~mask;
}

void deal_lanes_kernel(const PickStreams& states, const Quota& quota, CellStrings& out) {
  const std::size_t word_count = string_words(quota.cells);
  Word free[CellStrings::max_words];  // The cells that may hold a mine.
  std::fill_n(free, word_count, ~Word{0});
  free[word_count - 1] >>= word_count * word_bits - quota.cells;
  for (const auto& [word, mask] : quota.reserved) free[word] &= ~mask;
  const Words ones = hn::Set(tag, ~Word{0});
  const Words marks_are_safe = quota.marks_are_safe ? ones : hn::Zero(tag);

  StreamStates streams;
  for (std::size_t board = 0; board < out.boards(); ++board) streams.set(board, states[board]);
  HWY_ALIGN PerBoard marked{};
  mark_in_lanes(streams, quota, free, marked, out);
  HWY_ALIGN PerBoard inverted;  // All ones for a board that has too many marks.
  HWY_ALIGN PerBoard surplus;   // Minus the number of cells that picks have yet to set.
  for (std::size_t first = 0; first < out.boards(); first += hn::Lanes(tag)) {
    const Words lacking = hn::Sub(hn::Set(tag, quota.marks), hn::Load(tag, &marked[first]));
    const Words too_many = hn::Sub(hn::Zero(tag), hn::ShiftRight<word_bits - 1>(lacking));
    hn::Store(too_many, tag, &inverted[first]);
    hn::Store(hn::Sub(too_many, hn::Xor(lacking, too_many)), tag, &surplus[first]);
    flip_free_cells(too_many, ones, free, word_count, out.word(0) + first);
  }
  pick_in_lanes(streams, quota.cells, surplus, out);
  for (std::size_t first = 0; first < out.boards(); first += hn::Lanes(tag)) {
    const Words flip = hn::Xor(hn::Load(tag, &inverted[first]), marks_are_safe);
    flip_free_cells(flip, hn::Zero(tag), free, word_count, out.word(0) + first);
  }
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(deal_kernel);
HWY_EXPORT(deal_lanes_kernel);

Quota::Quota(const Recipe& recipe, const ReservedCells& reserved_cells)
    : reserved(reserved_cells),
      cells(recipe.shape.cells()),
      free_cells(cells - reserved.cell_count()),
      rough_digits(std::min(static_cast<int>(std::bit_width(cells) / 2), 6)) {
  const std::uint64_t mines = recipe.mines.value_or(0);
  marks = std::min(mines, free_cells - mines);
  marks_are_safe = marks < mines;
  if (marks > 0 && cells <= max_dealt_cells) rough_density = (marks << rough_digits) / free_cells;
}

void deal(Xoshiro random, const Quota& quota, Word* string) {
  HWY_DYNAMIC_DISPATCH(deal_kernel)(random, quota, string);
}

void deal(const PickStreams& states, const Quota& quota, CellStrings& out) {
  HWY_DYNAMIC_DISPATCH(deal_lanes_kernel)(states, quota, out);
}

}  // namespace minegrid
#endif
