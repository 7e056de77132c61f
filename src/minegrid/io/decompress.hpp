// Reads gzip and zstd, which are known by their first bytes.
#pragma once

#include "minegrid/io/byte_stream.hpp"

namespace minegrid {

/// What a compressed stream holds, with its members joined; any other stream as it is. Reading
/// throws InputError where the compressed data is corrupt or cut short.
ByteStream decompressed(ByteStream stream);

}  // namespace minegrid
