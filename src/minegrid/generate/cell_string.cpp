#include "minegrid/generate/cell_string.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/generate/cell_string.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Compiled for each target to get its popcount instruction.
std::uint64_t count_kernel(const Word* string, std::uint64_t cells) {
  const std::size_t whole_words = cells / word_bits;
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < whole_words; ++i) count += std::popcount(string[i]);
  if (cells % word_bits != 0) count += std::popcount(string[whole_words] & last_word_mask(cells));
  return count;
}

/// The 64 bits that start `shift` bits into `low`. Two shifts, as one by 64 would be undefined.
HWY_INLINE Word straddle(Word low, Word high, int shift) {
  return low >> shift | high << 1 << (63 - shift);
}

HWY_INLINE void unpack_whole_words(const Word* from, int shift, Word* row, std::size_t count) {
  const hn::CappedTag<Word, 4> tag;  // Wider vectors would leave more words to the plain loop.
  while (count >= hn::Lanes(tag)) {
    count -= hn::Lanes(tag);
    const auto low = hn::ShiftRightSame(hn::LoadU(tag, from + count), shift);
    const auto high =
        hn::ShiftLeftSame(hn::ShiftLeft<1>(hn::LoadU(tag, from + count + 1)), 63 - shift);
    hn::StoreU(hn::Or(low, high), tag, row + count);
  }
  while (count-- > 0) row[count] = straddle(from[count], from[count + 1], shift);
}

/// Cells only ever move to later words, so going backwards overwrites none that is still needed.
void unpack_kernel(const Word* string, std::uint64_t first, Word* rows, std::uint64_t width,
                   std::size_t height) {
  const std::size_t last = row_words(width) - 1;
  const Word mask = last_word_mask(width);
  for (std::size_t y = height; y-- > 0;) {
    const std::uint64_t start = first + y * width;
    const Word* from = string + start / word_bits;
    const int shift = static_cast<int>(start % word_bits);
    Word* row = rows + y * (last + 1);
    row[last] = straddle(from[last], string[(start + width - 1) / word_bits], shift) & mask;
    if (last > 0) unpack_whole_words(from, shift, row, last);
  }
}

void unpack_lanes_kernel(const CellStrings& strings, RowSpan out) {
  const std::uint64_t width = out.width();
  const std::size_t height = strings.shape().height;
  const std::size_t boards = strings.boards();
  const std::size_t stride = out.stride();
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < stride; ++x) {
      const Word mask = x + 1 == stride ? last_word_mask(width) : ~Word{0};
      const std::uint64_t start = mask == 0 ? 0 : y * width + x * word_bits;
      const Word* low = strings.word(start / word_bits);
      const Word* high = strings.word(start / word_bits + 1);
      const int shift = static_cast<int>(start % word_bits);
      Word* to = out.row(y) + x;
      for (std::size_t board = 0; board < boards; ++board) {
        to[board * height * stride] = straddle(low[board], high[board], shift) & mask;
      }
    }
  }
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(count_kernel);
HWY_EXPORT(unpack_kernel);
HWY_EXPORT(unpack_lanes_kernel);

std::uint64_t count_cells(const Word* string, std::uint64_t cells) {
  return HWY_DYNAMIC_DISPATCH(count_kernel)(string, cells);
}

void unpack_cells(const Word* string, std::uint64_t first, RowSpan out) {
  HWY_DYNAMIC_DISPATCH(unpack_kernel)(string, first, out.data(), out.width(), out.height());
}

void CellStrings::unpack(RowSpan out) const {
  HWY_DYNAMIC_DISPATCH(unpack_lanes_kernel)(*this, out);
}

}  // namespace minegrid
#endif
