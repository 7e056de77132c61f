// A call's keyword arguments as the structures of the C++ API.
#pragma once

#include <pybind11/pybind11.h>

#include <minegrid/jobs.hpp>

namespace minegrid::python {

namespace py = pybind11;

/// Each function takes its keywords out of the dict. None stands for a keyword's default, and one
/// value for a list of one. A bad value raises TypeError or ValueError, naming its keyword.
class Keywords {
 public:
  explicit Keywords(py::dict keywords) : left_(std::move(keywords)) {}

  Reading reading();
  Generation generation();
  Query query();
  Writing writing();
  Edges edges();
  Play play(const char* name_of_clicks);
  RegionQuery region_query();
  Drawing drawing();
  std::size_t threads();
  /// Null if none is given.
  py::object progress();

  /// Raises TypeError if any keyword has not been taken.
  void finish() const;

 private:
  /// Returns whether it was given.
  template <class Field>
  bool take(const char* name, Field& field);

  py::dict left_;
};

}  // namespace minegrid::python
