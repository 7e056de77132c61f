#include "minegrid/grid/unpack.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "minegrid/grid/unpack.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace minegrid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little, "words are read as bytes of mask bits");

/// Writes whole vectors, so up to a word's worth of bytes after the last row is overwritten. The
/// loop works on local copies, since for all the compiler knows a store of bytes changes any other.
template <std::size_t Planes>
HWY_INLINE void unpack_rows(const ConstRowSpan* planes, const Alphabet& alphabet,
                            std::string_view row_end, char* out) {
  const std::uint64_t width = planes[0].width();
  const std::size_t row_bytes = planes[0].stride() * sizeof(Word);
  const std::size_t end = planes[0].height() * row_bytes;
  std::array<const std::uint8_t*, Planes> bits{};
  for (std::size_t p = 0; p < Planes; ++p) {
    bits[p] = reinterpret_cast<const std::uint8_t*>(planes[p].data());
  }
  const char first_of_row_end = row_end.empty() ? '\0' : row_end[0];
#if HWY_TARGET != HWY_SCALAR
  const hn::CappedTag<std::uint8_t, word_bits> d;
  alignas(16) const Alphabet aligned = alphabet;
  const auto table = hn::LoadDup128(d, reinterpret_cast<const std::uint8_t*>(aligned.data()));
#endif

  for (std::size_t row = 0; row < end; row += row_bytes, out += width + row_end.size()) {
#if HWY_TARGET == HWY_SCALAR  // One lane can neither load mask bits nor hold the alphabet.
    for (std::uint64_t x = 0; x < width; ++x) {
      std::size_t value = 0;
      for (std::size_t p = 0; p < Planes; ++p) value |= (bits[p][row + x / 8] >> x % 8 & 1U) << p;
      out[x] = alphabet[value];
    }
#else
    for (std::uint64_t x = 0; x < width; x += hn::Lanes(d)) {
      auto values = hn::Zero(d);
#pragma GCC unroll 4
      for (std::size_t p = 0; p < Planes; ++p) {
        const auto is_set = hn::LoadMaskBits(d, bits[p] + row + x / 8);
        const auto weight = hn::Set(d, static_cast<std::uint8_t>(1 << p));
        values = hn::Or(values, hn::IfThenElseZero(is_set, weight));
      }
      hn::StoreU(hn::TableLookupBytes(table, values), d, reinterpret_cast<std::uint8_t*>(out + x));
    }
#endif
    out[width] = first_of_row_end;
    for (std::size_t i = 1; i < row_end.size(); ++i) out[width + i] = row_end[i];
  }
}

}  // namespace

void unpack_bytes_kernel(std::span<const ConstRowSpan> planes, const Alphabet& alphabet,
                         std::string_view row_end, char* out) {
  if (planes.size() == 1) {
    unpack_rows<1>(planes.data(), alphabet, row_end, out);
  } else {
    unpack_rows<4>(planes.data(), alphabet, row_end, out);
  }
}

}  // namespace minegrid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace minegrid {

HWY_EXPORT(unpack_bytes_kernel);

void unpack_to_bytes(std::span<const ConstRowSpan> planes, const Alphabet& alphabet,
                     std::string_view row_end, std::string& out) {
  const std::size_t start = out.size();
  const std::size_t end = start + planes[0].height() * (planes[0].width() + row_end.size());
  out.resize(end + word_bits);
  HWY_DYNAMIC_DISPATCH(unpack_bytes_kernel)(planes, alphabet, row_end, &out[start]);
  out.resize(end);
}

}  // namespace minegrid
#endif
