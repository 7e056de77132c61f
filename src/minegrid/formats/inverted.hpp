// `--invert`: the boards of any reader, with mines and safe cells swapped.
#pragma once

#include <memory>

#include "minegrid/formats/reader.hpp"

namespace minegrid {

std::unique_ptr<BoardReader> inverted(std::unique_ptr<BoardReader> reader);

}  // namespace minegrid
