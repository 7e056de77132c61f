// `generate`: a series of boards, written to a file or a directory.
#pragma once

#include "minegrid/batch/listener.hpp"
#include "minegrid/batch/series.hpp"
#include "minegrid/formats/writer.hpp"
#include "minegrid/generate/opened.hpp"

namespace minegrid {

/// The opened cells, for the formats that have them.
struct GameOptions {
  Decimal opened;
  GameOutcome outcome = GameOutcome::any;
};

/// Whatever the format cannot hold is refused before anything is written.
RunTotals write_series(const Series& series, const GameOptions& game, WriteOptions options,
                       Listener& listener);

}  // namespace minegrid
