// Lets other Python threads run for as long as it lives.
#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

namespace minegrid::python {

/// Python ends a daemon thread that asks for the GIL during shutdown by unwinding its stack, and
/// in the destructor of py::gil_scoped_release that aborts the process. Here such a thread sleeps.
class Unlocked {
 public:
  Unlocked() : state_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      while (true) ::pause();
    }
  }

 private:
  PyThreadState* state_;
};

}  // namespace minegrid::python
