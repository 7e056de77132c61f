// Runs: the regions of a strip of rows, found with no labelling at all.
//
// Whatever is not a zero lies in a mine's 3x3 square, so two zeros in a column that are not joined
// are at least three cells apart. Within four rows, then, each column's zeros are contiguous, and
// the strip's regions are intervals of columns:
//
//     z z . . . z z z
//     z z . . . . z z
//     . . . . . . z z
//     . . z z . . . z
//     ^   ^     ^          a run starts wherever a column's zeros touch none to their left
//
// Fusing four rows leaves the union-find a quarter of the seams. Lone numbers have no such gaps;
// for them a strip is two rows, which is exact for any image.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "minegrid/regions/contacts.hpp"
#include "minegrid/regions/forest.hpp"

namespace minegrid {

inline constexpr std::size_t zero_strip_rows = 4;
inline constexpr std::size_t any_strip_rows = 2;

/// Marks the first column of each run in a strip of one to four rows, and returns their number.
std::size_t find_runs(ConstRowSpan strip, BitRows& starts);

/// Gives each run that has a contact above the label of a run that it touches there, and unites
/// the sets that meet in it. Returns by how many the regions are fewer than if every run were new.
/// The contacts are used up.
std::size_t inherit_labels(Contacts& contacts, const Label* upper_labels, Label* lower_labels,
                           Forest& forest);

/// Adds each run's cells, and the sides of the board that it touches, to its label's extent.
void measure_runs(ConstRowSpan strip, const BitRows& starts, std::span<const Label> labels,
                  Forest& forest);

}  // namespace minegrid
