// Applies criteria to boards that are to be written out, one at a time and in order.
#pragma once

#include <cstdint>
#include <functional>

#include "minegrid/analysis/selection.hpp"
#include "minegrid/base/hash_set.hpp"
#include "minegrid/formats/board_file.hpp"
#include "minegrid/formats/writer.hpp"

namespace minegrid {

class BoardSieve {
 public:
  using Use = std::function<void(RowSource& mines, const OpenedCells& opened)>;

  BoardSieve(const Criteria& criteria, Context context);

  /// Reads all of the file's current board, and passes it on if it is to be kept. So a board with a
  /// fault is never passed on. It makes later ones duplicates only if `use` returns.
  void sift(BoardFile& file, RowSource& board, const Use& use);

  const Selection& selection() const { return selection_; }

  /// Adds the boards that were left out.
  void add_to(RunTotals& totals) const;

 private:
  /// Whether the board meets the conditions. It leaves the hash, if one is needed, in hashes_.
  bool meets_conditions(BoardFile& file, RowSource& mines);

  Selection selection_;
  Context context_;
  std::vector<Wide> hashes_;
  HashSet seen_;
  std::vector<Problem> gaps_;
  std::uint64_t rejected_ = 0;
  std::uint64_t duplicates_ = 0;
};

}  // namespace minegrid
