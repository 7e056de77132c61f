// Finds which runs of one strip touch which runs of the strip below.
//
// Only the two facing rows matter. Widen each by one cell to the right: cells that touched at a
// corner now overlap, and each stretch of overlap is one contact.
//
//     upper   . z z . . . z . .        widened   . z z z . . z z .
//     lower   z . . . z z . . .                  z z . . z z z . .
//                                      contacts  . ^ . . . . ^ . .
//
// A contact's run on either side is the number of run starts up to its column: a popcount.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "minegrid/regions/summary.hpp"

namespace minegrid {

/// One side of a seam. Both pointers are to rows within BitRows.
struct SeamSide {
  const Word* cells = nullptr;   ///< The row at the seam.
  const Word* starts = nullptr;  ///< The first column of each of the strip's runs.
};

/// The contacts across one seam, from left to right. It keeps its memory from seam to seam.
class Contacts {
 public:
  /// The spare entries after the lists, for kernels that work in whole vectors.
  static constexpr std::size_t spare = 32;

  void find(std::uint64_t width, SeamSide upper, SeamSide lower);

  /// For each contact, the index of its run in that strip.
  std::span<Label> upper() { return {upper_.data(), count_}; }
  std::span<Label> lower() { return {lower_.data(), count_}; }

 private:
  BitRows marks_;
  std::vector<Label> upper_;
  std::vector<Label> lower_;
  std::size_t count_ = 0;
};

}  // namespace minegrid
