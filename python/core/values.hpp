// Boards from Python, and results to it.
#pragma once

#include <pybind11/numpy.h>

#include <string_view>
#include <utility>
#include <vector>

#include "keywords.hpp"

namespace minegrid::python {

/// What _inputs.py makes of a caller's boards: an array, a list of paths as bytes, or a tuple of
/// arrays of any shapes. It must outlive this.
class Input {
 public:
  Input(const py::handle& source, Reading reading);
  Input(const Input&) = delete;

  /// A tuple's arrays are read here, so it is for the work to call, without the GIL.
  const Boards& boards(const Control& control);
  bool has_paths() const { return std::holds_alternative<Boards::Paths>(boards_.content); }
  /// Whether it is an array of two dimensions, whose results are not stacked.
  bool is_one_board() const;
  /// Whether any work on it ends within moments.
  bool is_small() const;

 private:
  std::vector<ArrayView> listed_;  // Until they are read.
  Boards boards_;
};

/// Bytes that are not UTF-8 are written as `\xNN`, as in the program's tables.
py::str text_of(std::string_view bytes);

/// A dict of arrays. Whole numbers become floats if some are empty, as pandas would read them.
py::dict arrays_of(Table table);
/// A dict of the values in the table's first row, with None for an empty one.
py::dict first_row_of(const Table& table);

/// Of bool, with three dimensions if it `is_stack`. Raises ValueError if the shapes differ.
py::array array_of(std::span<const Board> boards, bool is_stack);

/// The array takes over the vector's memory.
template <class Element>
py::array array_owning(std::vector<Element> values, const py::dtype& type,
                       std::vector<py::ssize_t> shape) {
  auto owner = std::make_unique<std::vector<Element>>(std::move(values));
  const py::capsule base(owner.get(),
                         [](void* held) { delete static_cast<std::vector<Element>*>(held); });
  return {type, std::move(shape), owner.release()->data(), base};
}

std::vector<py::ssize_t> axes_of(std::uint64_t board_count, Shape shape, bool is_stack);

template <class Element>
py::array array_of(Stack<Element> stack, bool is_stack) {
  return array_owning(std::move(stack.cells), py::dtype::of<Element>(),
                      axes_of(stack.board_count, stack.shape, is_stack));
}

}  // namespace minegrid::python
