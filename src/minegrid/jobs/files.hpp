// Boards that are read, as a Series is boards that are generated.
#pragma once

#include "minegrid/analysis/selection.hpp"
#include "minegrid/formats/board_file.hpp"
#include "minegrid/jobs/walk.hpp"

namespace minegrid {

/// The boards in some files and directories.
struct Files {
  WalkOptions walk;
  InputOptions input;
  Criteria criteria;
};

}  // namespace minegrid
