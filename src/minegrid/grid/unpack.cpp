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

/// Writes whole vectors, so up to a word's worth of bytes after the row is overwritten.
template <std::size_t Planes>
HWY_INLINE void unpack_row(const ConstRowSpan* planes, std::size_t y, const Alphabet& alphabet,
                           char* out) {
  const std::uint64_t width = planes[0].width();
#if HWY_TARGET == HWY_SCALAR  // One lane can neither load mask bits nor hold the alphabet.
  for (std::uint64_t x = 0; x < width; ++x) {
    std::size_t value = 0;
    for (std::size_t p = 0; p < Planes; ++p) value |= std::size_t{planes[p].test(y, x)} << p;
    out[x] = alphabet[value];
  }
#else
  const hn::CappedTag<std::uint8_t, word_bits> d;
  const auto table = hn::LoadDup128(d, reinterpret_cast<const std::uint8_t*>(alphabet.data()));
  std::array<const std::uint8_t*, Planes> bits{};
  for (std::size_t p = 0; p < Planes; ++p) {
    bits[p] = reinterpret_cast<const std::uint8_t*>(planes[p].row(y));
  }
  for (std::uint64_t x = 0; x < width; x += hn::Lanes(d)) {
    auto values = hn::Zero(d);
#pragma GCC unroll 4
    for (std::size_t p = 0; p < Planes; ++p) {
      const auto weight = hn::Set(d, static_cast<std::uint8_t>(1 << p));
      values = hn::Or(values, hn::IfThenElseZero(hn::LoadMaskBits(d, bits[p] + x / 8), weight));
    }
    hn::StoreU(hn::TableLookupBytes(table, values), d, reinterpret_cast<std::uint8_t*>(out + x));
  }
#endif
}

}  // namespace

void unpack_bytes_kernel(std::span<const ConstRowSpan> planes, const Alphabet& alphabet,
                         std::string_view row_end, char* out) {
  alignas(16) const Alphabet aligned = alphabet;
  for (std::size_t y = 0; y < planes[0].height(); ++y) {
    if (planes.size() == 1) {
      unpack_row<1>(planes.data(), y, aligned, out);
    } else {
      unpack_row<4>(planes.data(), y, aligned, out);
    }
    out += planes[0].width();
    for (const char byte : row_end) *out++ = byte;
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
