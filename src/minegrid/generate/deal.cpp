// The first marks come from the coin tosses of draw.cpp, last toss first. On an expert board,
// dealing thus takes about 60% of the time of picking every mine, and half that of Floyd's
// sampling.
//
// Small boards are dealt several at once, each with its own stream in its own vector lane. Lanes
// cannot cheaply address a word each, so they only choose the cells, a round of picks at a time.
// Plain code then applies each board's round without a branch, ignoring picks that it has no need
// of.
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

constexpr StreamTag tag;

constexpr std::size_t max_boards = CellStrings::max_boards;
using PerBoard = std::array<Word, max_boards>;

/// The next few picks of every board.
struct Round {
  static constexpr std::size_t picks = 4;

  HWY_ALIGN std::array<PerBoard, picks> words;  ///< Where the cell's word lies in CellStrings.
  HWY_ALIGN std::array<PerBoard, picks> bits;   ///< The cell's bit, or 0 for a pick that is void.
};

/// Does what Xoshiro::below() does, for the boards in the vector that starts at `first`. Where that
/// would draw again, the pick is void.
HWY_INLINE void choose_cells(StreamStates& streams, std::size_t first, std::uint64_t cells,
                             std::uint64_t too_low, Round& round) {
  const hn::CappedTag<std::uint32_t, 2 * max_boards> halves;
  const auto bound = hn::BitCast(halves, hn::Set(tag, cells));
  StreamWords a, b, c, d;
  streams.load(first, a, b, c, d);
  for (std::size_t k = 0; k < Round::picks; ++k) {
    const StreamWords random = next(a, b, c, d);
    const StreamWords low = hn::MulEven(hn::BitCast(halves, random), bound);
    const StreamWords high = hn::MulEven(hn::BitCast(halves, hn::ShiftRight<32>(random)), bound);
    const StreamWords cell = hn::ShiftRight<32>(hn::Add(high, hn::ShiftRight<32>(low)));
    const auto is_void = hn::Lt(hn::Add(hn::ShiftLeft<32>(high), low), hn::Set(tag, too_low));

    const StreamWords word = hn::ShiftRight<std::countr_zero(word_bits)>(cell);
    const StreamWords bit = hn::Shl(hn::Set(tag, 1), hn::And(cell, hn::Set(tag, word_bits - 1)));
    hn::Store(hn::ShiftLeft<std::countr_zero(max_boards)>(word), tag, &round.words[k][first]);
    hn::Store(hn::IfThenZeroElse(is_void, bit), tag, &round.bits[k][first]);
  }
  streams.store(first, a, b, c, d);
}

/// Sets a board's cells of one round while `surplus` is negative, and returns what it has become.
HWY_INLINE std::int64_t set_cells(const Round& round, std::size_t board, std::int64_t surplus,
                                  Word* string) {
#pragma GCC unroll 16
  for (std::size_t k = 0; k < Round::picks; ++k) {
    Word& word = string[round.words[k][board]];
    const Word added = round.bits[k][board] & ~word & static_cast<Word>(surplus >> 63);
    word |= added;
    surplus += added != 0 ? 1 : 0;
  }
  return surplus;
}

/// Sets cells at random until no board's surplus is negative any more.
HWY_INLINE void pick_in_lanes(StreamStates& streams, std::uint64_t cells, PerBoard& surplus,
                              CellStrings& strings) {
  const std::uint64_t too_low = -cells % cells;
  const unsigned vector_mask = (1U << hn::Lanes(tag)) - 1;
  Round round;
  for (unsigned unfinished = (1U << strings.boards()) - 1; unfinished != 0;) {
    for (std::size_t first = 0; first < max_boards; first += hn::Lanes(tag)) {
      if ((unfinished >> first & vector_mask) == 0) continue;
      choose_cells(streams, first, cells, too_low, round);
    }
    for (unsigned left = std::exchange(unfinished, 0); left != 0; left &= left - 1) {
      const int board = std::countr_zero(left);
      surplus[board] = set_cells(round, board, static_cast<std::int64_t>(surplus[board]),
                                 strings.word(0) + board);
      unfinished |= static_cast<unsigned>(surplus[board] >> 63) << board;
    }
  }
}

/// Marks free cells at the rough density, and returns how many in each lane.
HWY_INLINE StreamWords mark_in_lanes(StreamStates& streams, std::size_t first, const Quota& quota,
                                     const Word* free, Word* strings) {
  const std::uint64_t density = quota.rough_density;
  const int digits = quota.rough_digits;
  const std::size_t word_count = string_words(quota.cells);
  StreamWords a, b, c, d;
  streams.load(first, a, b, c, d);
  StreamWords marked = hn::Zero(tag);
  for (std::size_t i = 0; i < word_count; ++i) {
    StreamWords word = hn::Zero(tag);
    for (int k = std::countr_zero(density); k < digits; ++k) {
      const StreamWords toss = next(a, b, c, d);
      word = (density >> k & 1) != 0 ? hn::Or(word, toss) : hn::And(word, toss);
    }
    word = hn::And(word, hn::Set(tag, free[i]));
    marked = hn::Add(marked, hn::PopulationCount(word));
    hn::Store(word, tag, strings + i * CellStrings::max_boards);
  }
  streams.store(first, a, b, c, d);
  return marked;
}

/// Inverts the free cells in the lanes where `flip` is all ones, and makes the others like `rest`.
HWY_INLINE void flip_free_cells(StreamWords flip, StreamWords rest, const Word* free,
                                std::size_t word_count, Word* strings) {
  for (std::size_t i = 0; i < word_count; ++i, strings += CellStrings::max_boards) {
    const StreamWords is_free = hn::Set(tag, free[i]);
    const StreamWords flipped = hn::Xor(hn::Load(tag, strings), flip);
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
  Word free[CellStrings::max_words];
  std::fill_n(free, word_count, ~Word{0});
  free[word_count - 1] >>= word_count * word_bits - quota.cells;
  for (const auto& [word, mask] : quota.reserved) free[word] &= ~mask;
  const StreamWords ones = hn::Set(tag, ~Word{0});
  const StreamWords marks_are_safe = quota.marks_are_safe ? ones : hn::Zero(tag);

  StreamStates streams;
  for (std::size_t board = 0; board < out.boards(); ++board) streams.set(board, states[board]);
  HWY_ALIGN PerBoard inverted;
  HWY_ALIGN PerBoard surplus;
  for (std::size_t first = 0; first < out.boards(); first += hn::Lanes(tag)) {
    const StreamWords marked = mark_in_lanes(streams, first, quota, free, out.word(0) + first);
    const StreamWords lacking = hn::Sub(hn::Set(tag, quota.marks), marked);
    const StreamWords too_many = hn::Sub(hn::Zero(tag), hn::ShiftRight<word_bits - 1>(lacking));
    hn::Store(too_many, tag, &inverted[first]);
    hn::Store(hn::Sub(too_many, hn::Xor(lacking, too_many)), tag, &surplus[first]);
    flip_free_cells(too_many, ones, free, word_count, out.word(0) + first);
  }
  pick_in_lanes(streams, quota.cells, surplus, out);
  for (std::size_t first = 0; first < out.boards(); first += hn::Lanes(tag)) {
    const StreamWords flip = hn::Xor(hn::Load(tag, &inverted[first]), marks_are_safe);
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
