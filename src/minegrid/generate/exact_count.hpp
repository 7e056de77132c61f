// Boards with an exact number of mines, every placement equally likely.
//
// Both methods mark cells independently at about the right density, count the marks, and then add
// or remove marks at randomly picked cells until the count is right. No step tells one free cell
// from another, so no placement can be likelier than another, whatever density they start from.
// That freedom is spent on speed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "minegrid/generate/random_cells.hpp"

namespace minegrid {

/// The rarer of mines and safe cells are marked, so that picks seldom miss on a crowded board.
struct Quota {
  /// The recipe has a mine count and has passed check().
  Quota(const Recipe& recipe, const ReservedCells& reserved_cells);

  ReservedCells reserved;
  std::uint64_t cells;
  std::uint64_t free_cells;
  std::uint64_t marks;
  bool marks_are_safe;
};

/// Boards up to this size are dealt, and larger ones take the census method.
inline constexpr std::uint64_t max_dealt_cells = std::uint64_t{1} << 22;

/// The method for boards in memory. Writes the mines as a cell string.
void deal(const RandomKey& key, const Quota& quota, Word* string);

/// The method for boards of any size. It holds only the corrections, about the square root of the
/// mine count, and pays with a first pass that counts the marks.
class CensusMethod {
 public:
  CensusMethod(const RandomKey& key, const Quota& quota);
  /// Starts from a draw of `aim` marks on average, which is 0 or below the number of free cells.
  CensusMethod(const RandomKey& key, const Quota& quota, std::uint64_t aim);

  /// 0 if the draw is empty.
  std::uint64_t block_count() const;

  /// The marks drawn in each of some blocks, counted in parallel.
  std::vector<std::uint64_t> count(std::uint64_t first_block, std::uint64_t blocks) const;

  /// The mines, given the counts of all blocks. Throws Error if those cannot be this board's.
  RandomCells mines(std::span<const std::uint64_t> census) const;

 private:
  std::uint64_t count_block(std::uint64_t block) const;
  std::vector<std::uint64_t> pick_flips(std::uint64_t needed, bool marked) const;

  Quota quota_;
  std::uint64_t aim_;
  std::uint64_t block_cells_;
  RandomCells drawn_;
};

}  // namespace minegrid
