// The bytes of each writable format, in parts that can be made apart and joined in order:
//
//     file header, then for each board { board header, rows, opened rows }, then file trailer
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "minegrid/error.hpp"
#include "minegrid/formats/format.hpp"
#include "minegrid/grid/bit_rows.hpp"

namespace minegrid {

/// With the dot.
std::string extension_of(Format format);
bool holds_one_board(Format format);
bool holds_opened_cells(Format format);
/// Whether the file header depends on how many boards follow.
bool counts_boards(Format format);

class DoesNotFit : public Error {
 public:
  using Error::Error;
};

/// Throws DoesNotFit if the format cannot hold a board of this shape.
void check_fits(Format format, Shape shape);

/// `shape` is the first board's.
std::string file_header(Format format, std::uint64_t board_count, Shape shape);
std::string_view file_trailer(Format format);

/// A .npy header always takes this many bytes.
inline constexpr std::size_t npy_header_size = 128;

// These append to `out`. MBF takes a board's rows all at once.
void encode_board_header(Format format, Shape shape, std::string& out);
void encode_rows(Format format, ConstRowSpan mines, std::string& out);
void encode_opened_rows(ConstRowSpan opened, std::string& out);

}  // namespace minegrid
