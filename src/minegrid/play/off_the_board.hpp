// The error for a place that the user named, and that a board does not have.
#pragma once

#include "minegrid/error.hpp"

namespace minegrid {

/// A click or a window that misses one board. It may still suit the boards of other inputs.
class OffTheBoard : public Error {
 public:
  using Error::Error;
};

}  // namespace minegrid
