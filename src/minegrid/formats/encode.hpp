// One board as the bytes of a format.
#pragma once

#include <functional>

#include "minegrid/base/context.hpp"
#include "minegrid/formats/format.hpp"
#include "minegrid/grid/row_source.hpp"

namespace minegrid {

/// Asked for once a board's mines have been read. Null means that no cell is open.
using OpenedCells = std::function<RowSource*()>;

/// Passes on all of a board's bytes but the file's header and trailer. A large board is encoded in
/// parallel and in bounded memory. Its height must be known. Only a large board adds its cells to
/// the progress, since small ones are best counted many at a time.
void encode_board(const Encoding& encoding, RowSource& mines, const OpenedCells& opened,
                  const WriteBytes& write, const Context& context = {});

}  // namespace minegrid
