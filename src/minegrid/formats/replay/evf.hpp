// One EVF, for the sets that hold several.
#pragma once

#include "minegrid/formats/replay/player_files.hpp"

namespace minegrid {

PlayerBoard read_evf(FileHead head);
void record_evf(FileHead file, const PlayerBoard& board, Recording& game);

}  // namespace minegrid
