// Makes a failing input small enough to think about.
#pragma once

#include "stress/attempt.hpp"

namespace minegrid::cli {

/// Replaces `failure` by attempts at ever smaller inputs that have the same verdict. Returns false
/// if `patience` ran out before all was tried.
bool shrink(Attempt& failure, const Judge& judge, const Contestant& contestant, Seconds patience);

}  // namespace minegrid::cli
