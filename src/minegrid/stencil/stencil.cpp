#include "minegrid/stencil/stencil.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/stencil/stencil.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "minegrid/grid/words-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
namespace {

HWY_INLINE Words any_of_three_rows(const Word* at, std::size_t stride) {
  return hn::Or(hn::Or(load(at - stride), load(at)), load(at + stride));
}

HWY_INLINE Words grow(const Word* at, std::size_t stride) {
  const Words column = any_of_three_rows(at, stride);
  return hn::Or(column, hn::Or(from_left(column, any_of_three_rows(at - 1, stride)),
                               from_right(column, any_of_three_rows(at + 1, stride))));
}

/// A bit-sliced adder: every cell of the three inputs is summed at once.
HWY_INLINE void add(Words a, Words b, Words c, Words& ones, Words& twos) {
  const Words odd = hn::Xor(a, b);
  ones = hn::Xor(odd, c);
  twos = hn::Or(hn::And(a, b), hn::And(odd, c));
}

}  // namespace

void zeros_kernel(ConstRowSpan mines_around, RowSpan zeros) {
  const Word* mines = mines_around.row(1);
  const std::size_t stride = zeros.stride();
  const std::size_t end = zeros.word_count();
  for (std::size_t i = 0; i < end; i += word_lanes()) {
    store(hn::Not(grow(mines + i, stride)), zeros.data() + i);
  }
  zeros.clear_padding();
}

void lone_numbers_kernel(ConstRowSpan mines, ConstRowSpan zeros_around, RowSpan lone_numbers) {
  const Word* zeros = zeros_around.row(1);
  const std::size_t stride = mines.stride();
  const std::size_t end = mines.word_count();
  for (std::size_t i = 0; i < end; i += word_lanes()) {
    store(hn::Not(hn::Or(load(mines.data() + i), grow(zeros + i, stride))),
          lone_numbers.data() + i);
  }
  lone_numbers.clear_padding();
}

std::uint64_t count_cells_kernel(ConstRowSpan rows) {
  return count_bits(rows.data(), rows.word_count());
}

void count_neighbours_kernel(ConstRowSpan mines_around, CountPlanes& planes) {
  const std::size_t stride = mines_around.stride();
  const std::size_t end = planes[0].span().word_count();
  const std::array<Word*, 4> out = {planes[0].span().data(), planes[1].span().data(),
                                    planes[2].span().data(), planes[3].span().data()};
  for (std::size_t i = 0; i < end; i += word_lanes()) {
    const Word* above = mines_around.data() + i;
    const Word* here = above + stride;
    const Word* below = here + stride;
    const Words none = hn::Zero(WordTag());

    Words above_1, above_2, beside_1, beside_2, below_1, below_2;
    add(load_left(above), load(above), load_right(above), above_1, above_2);
    add(load_left(here), none, load_right(here), beside_1, beside_2);
    add(load_left(below), load(below), load_right(below), below_1, below_2);

    Words ones, carry_2, rows_2, rows_4, twos, carry_4, fours, eights;
    add(above_1, beside_1, below_1, ones, carry_2);
    add(above_2, beside_2, below_2, rows_2, rows_4);
    add(rows_2, carry_2, none, twos, carry_4);
    add(rows_4, carry_4, none, fours, eights);

    const Words mine = load(here);
    store(hn::Or(ones, mine), out[0] + i);
    store(hn::Or(twos, mine), out[1] + i);
    store(hn::Or(fours, mine), out[2] + i);
    store(hn::Or(eights, mine), out[3] + i);
  }
  for (BitRows& plane : planes) plane.span().clear_padding();
}

std::array<std::uint64_t, 8> tally_numbers_kernel(const CountPlanes& planes) {
  const std::size_t end = planes[0].span().word_count();
  std::array<std::uint64_t, 8> tally{};
  for (unsigned number = 1; number <= tally.size(); ++number) {
    // Flipping the planes in which this number has a 0 leaves its cells set in all four.
    const auto flip = [number](int plane) { return Word{number >> plane & 1} - 1; };
    Words counts = hn::Zero(WordTag());
    for (std::size_t i = 0; i < end; i += word_lanes()) {
      Words match = hn::Set(WordTag(), ~Word{0});
      for (int plane = 0; plane < 4; ++plane) {
        match = hn::And(
            match, hn::Xor(load(planes[plane].span().data() + i), hn::Set(WordTag(), flip(plane))));
      }
      if (HWY_UNLIKELY(i + word_lanes() > end)) match = before_end(match, i, end);
      counts = hn::Add(counts, hn::PopulationCount(match));
    }
    tally[number - 1] = sum_of_lanes(counts);
  }
  return tally;
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(zeros_kernel);
HWY_EXPORT(lone_numbers_kernel);
HWY_EXPORT(count_cells_kernel);
HWY_EXPORT(count_neighbours_kernel);
HWY_EXPORT(tally_numbers_kernel);

void find_zeros(ConstRowSpan mines_around, RowSpan zeros) {
  HWY_DYNAMIC_DISPATCH(zeros_kernel)(mines_around, zeros);
}

void find_lone_numbers(ConstRowSpan mines, ConstRowSpan zeros_around, RowSpan lone_numbers) {
  HWY_DYNAMIC_DISPATCH(lone_numbers_kernel)(mines, zeros_around, lone_numbers);
}

std::uint64_t count_cells(ConstRowSpan rows) {
  return HWY_DYNAMIC_DISPATCH(count_cells_kernel)(rows);
}

void count_neighbours(ConstRowSpan mines_around, CountPlanes& planes) {
  for (BitRows& plane : planes) plane.reshape(mines_around.width(), mines_around.height() - 2);
  HWY_DYNAMIC_DISPATCH(count_neighbours_kernel)(mines_around, planes);
}

std::array<std::uint64_t, 8> tally_numbers(const CountPlanes& planes) {
  return HWY_DYNAMIC_DISPATCH(tally_numbers_kernel)(planes);
}

}  // namespace minegrid
#endif
