// The reader of each family of formats. Each takes a stream that is at the start of its data.
#pragma once

#include <memory>

#include "minegrid/formats/reader.hpp"
#include "minegrid/io/byte_stream.hpp"

namespace minegrid {

/// The judges' formats, `grid` and `csv`. It tells them apart itself, unless `options` names one.
std::unique_ptr<BoardReader> open_text(ByteStream stream, const ReadOptions& options, Warn warn);

std::unique_ptr<BoardReader> open_pbm(ByteStream stream, Warn warn);
std::unique_ptr<BoardReader> open_npy(ByteStream stream);

/// `mbf` and the replays, which hold one small board.
std::unique_ptr<BoardReader> open_player_file(ByteStream stream, Format format);

}  // namespace minegrid
