// For formats whose boards are made whole in memory, one after another.
#pragma once

#include <optional>

#include "minegrid/formats/reader.hpp"

namespace minegrid {

class WholeBoardReader : public BoardReader {
 public:
  RowSource* next() final {
    board_ = read_board();
    return board_ ? &rows_.emplace(board_->span()) : nullptr;
  }

 private:
  /// The next board, or nothing at the end.
  virtual std::optional<BitRows> read_board() = 0;

  std::optional<BitRows> board_;
  std::optional<MemorySource> rows_;
};

}  // namespace minegrid
