// A source whose rows come from a function.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "minegrid/grid/row_source.hpp"

namespace minegrid {

class FunctionSource final : public RandomAccessSource {
 public:
  /// Delivers the rows from `first` on. Any number of threads may call it at once.
  using Fill = std::function<void(std::uint64_t first, RowSpan out)>;

  static std::unique_ptr<RandomAccessSource> make(Shape shape, Fill fill) {
    return std::make_unique<FunctionSource>(shape, std::move(fill));
  }

  FunctionSource(Shape shape, Fill fill) : RandomAccessSource(shape), fill_(std::move(fill)) {}

 private:
  void fill(std::uint64_t first, RowSpan out) const override { fill_(first, out); }

  Fill fill_;
};

}  // namespace minegrid
