// `convert`: the boards of some files and directories, in another format.
#pragma once

#include "minegrid/batch/board_file.hpp"
#include "minegrid/batch/listener.hpp"
#include "minegrid/batch/walk.hpp"
#include "minegrid/formats/writer.hpp"

namespace minegrid {

/// Into a directory, a bad input is reported and the others are still written. A single output
/// would silently lack boards, so there the InputError is thrown and nothing is kept.
RunTotals convert(const WalkOptions& inputs, const InputOptions& input, WriteOptions output,
                  Listener& listener);

}  // namespace minegrid
