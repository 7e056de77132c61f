// For work that needs a board's last rows before its first, or its rows more than once.
#pragma once

#include <memory>

#include "minegrid/base/context.hpp"
#include "minegrid/grid/row_source.hpp"

namespace minegrid {

/// A board of known height, all of whose rows can be fetched. A small one is copied to memory, and
/// a large one to a Spool, on all threads. One that is like that already is not copied at all.
class StoredRows {
 public:
  /// The board must outlive it, and none of its rows may have been read.
  StoredRows(RowSource& board, const Context& context);
  StoredRows(const StoredRows&) = delete;

  RowSource& source() { return *source_; }
  Shape shape() const { return {source_->width(), source_->fetchable_rows()}; }

 private:
  BitRows in_memory_;
  std::unique_ptr<RowSource> copy_;
  RowSource* source_;
};

}  // namespace minegrid
