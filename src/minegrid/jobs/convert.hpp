// `convert`: the boards of some files and directories, in another format.
#pragma once

#include "minegrid/base/context.hpp"
#include "minegrid/formats/writer.hpp"
#include "minegrid/jobs/files.hpp"

namespace minegrid {

/// Into a directory, a bad input is reported and the others are still written. A single output
/// would silently lack boards, so there the InputError is thrown and nothing is kept, unless
/// the walk keeps_going.
RunTotals convert(const Files& files, WriteOptions output, const Context& context);

}  // namespace minegrid
