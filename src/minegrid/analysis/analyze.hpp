// One board's figures: cut it into bands, scan them in parallel, merge their summaries in order.
#pragma once

#include "minegrid/analysis/band_summary.hpp"
#include "minegrid/figures.hpp"
#include "minegrid/parallel/bands.hpp"

namespace minegrid {

/// A board in memory as one band, on the calling thread and with no allocation. For small boards.
Figures analyze_whole(ConstRowSpan mines, const Extras& extras = {});

/// A board of any size, on all threads. `done` is the summary of rows that were fetched before.
Figures analyze(RowSource& source, const Extras& extras = {}, BandSummary done = {});
Figures analyze(RowSource& source, const Extras& extras, const BandPlan& plan,
                BandSummary done = {});

/// The summary of `rows`, which end by fetchable_band_end(). It covers only the first of them,
/// perhaps none, if the source refuses a band.
BandSummary summarize_rows(const RowSource& source, RowRange rows, const Extras& extras);

}  // namespace minegrid
