// One band's share of a board's figures, and how shares add up.
#pragma once

#include <array>
#include <cstdint>

#include "minegrid/figures.hpp"
#include "minegrid/grid/band.hpp"
#include "minegrid/regions/scanner.hpp"
#include "minegrid/regions/strip.hpp"
#include "minegrid/stencil/stencil.hpp"
#include "minegrid/stencil/window.hpp"

namespace minegrid {

/// The default is the summary of no rows, which merges with anything.
struct BandSummary {
  Extras extras;
  Shape shape;
  std::uint64_t mines = 0;
  std::uint64_t zero_cells = 0;
  std::uint64_t lone_numbers = 0;
  std::array<std::uint64_t, 8> numbers{};
  RegionSummary openings;
  RegionSummary islands;
  BitRows cells;  ///< The mines themselves, for as long as ZiNi may come to need them.
};

/// Appends the band below to `upper`. It is associative. `lower` is left with unspecified contents.
void merge(BandSummary& upper, BandSummary& lower);

/// The figures of a board, from the summary of all its rows.
Figures figures_of(const BandSummary& board);

/// One worker's buffers. It serves any number of bands without allocating again.
class BandScanner {
 public:
  void scan(const Band& band, const Extras& extras, BandSummary& summary);

 private:
  StencilWindow window_;
  CountPlanes planes_;
  RegionScanner openings_{zero_strip_rows};
  RegionScanner islands_{any_strip_rows};
};

}  // namespace minegrid
