// A board that has been read to its end, and can be read again any number of times.
#pragma once

#include <memory>

#include "minegrid/grid/row_source.hpp"

namespace minegrid {

/// A small board is in memory, and any other in a Spool.
class HeldBoard {
 public:
  /// Reads all of `source`, in place of the board held so far.
  void take(RowSource& source);
  /// The board from its first row. Its height is known.
  RowSource& from_top();

 private:
  BitRows rows_;
  std::unique_ptr<RowSource> source_;
};

}  // namespace minegrid
