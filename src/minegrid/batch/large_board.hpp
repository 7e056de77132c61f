// A board that takes the whole crew, in legs with a checkpoint after each.
#pragma once

#include <cstdint>
#include <functional>

#include "minegrid/batch/crew.hpp"
#include "minegrid/batch/journal.hpp"

namespace minegrid {

/// Covers the steps from `first` to `end`, each of `step_cells` cells, by calling `run` on one
/// range after another until it returns false. After each but the last, `state` is journaled. Legs
/// are timed to last the journal's interval; without a journal there is just one.
void run_in_legs(RowRange steps, std::uint64_t step_cells, Journal* journal,
                 const Checkpoint& state, const std::function<bool(RowRange)>& run);

/// The figures of `board`, going on from the rows that `state` has summarised.
Figures analyze_large(Crew& crew, const Job& job, RowSource& board, const BoardAddress& address,
                      Journal* journal, Checkpoint& state);

}  // namespace minegrid
