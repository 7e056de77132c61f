// A std::vector that begins on a cache line, so that a SIMD vector there never straddles two.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace minegrid {

template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t line_bytes{64};

  CacheLineAllocator() = default;
  template <class Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), line_bytes));
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, line_bytes); }
  bool operator==(const CacheLineAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

}  // namespace minegrid
