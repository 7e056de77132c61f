// How answers are laid out in files.
#pragma once

#include <string_view>

#include "minegrid/formats/writer.hpp"

namespace minegrid {

/// Text, with `between` between boards. No walk takes `.ans`, so answers may lie among the inputs.
WriteOptions as_text_answers(WriteOptions output, std::string_view between,
                             std::string_view extension = ".ans");

/// A stack of int8 arrays.
WriteOptions as_array_answers(WriteOptions output);

}  // namespace minegrid
