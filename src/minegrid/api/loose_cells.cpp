#include "minegrid/api/loose_cells.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "minegrid/error.hpp"
#include "minegrid/formats/fetch/packing.hpp"
#include "minegrid/generate/function_source.hpp"

namespace minegrid {
namespace {

/// Eight cells as eight bits.
Word pack_eight(const std::uint8_t* cells) {
  static_assert(std::endian::native == std::endian::little);
  constexpr Word low_seven = 0x7f7f7f7f7f7f7f7f;
  Word bytes = 0;
  std::memcpy(&bytes, cells, sizeof bytes);
  // The sum carries into the top bit of each non-zero byte; the product gathers those bits.
  const Word tops = (((bytes & low_seven) + low_seven) | bytes) & ~low_seven;
  return tops * 0x0002040810204081 >> 56;
}

Word pack_word(const std::uint8_t* cells, std::size_t count) {
  Word word = 0;
  std::size_t x = 0;
  for (; x + 8 <= count; x += 8) word |= pack_eight(cells + x) << x;
  for (; x < count; ++x) word |= Word{cells[x] != 0} << x;
  return word;
}

void pack_cells(const std::uint8_t* cells, RowSpan out) {
  const std::size_t whole_words = out.width() / word_bits;
  for (std::size_t y = 0; y < out.height(); ++y) {
    const std::uint8_t* const row = cells + y * out.width();
    Word* const words = out.row(y);
    for (std::size_t w = 0; w < whole_words; ++w) {
      words[w] = pack_word(row + w * word_bits, word_bits);
    }
    words[whole_words] = pack_word(row + whole_words * word_bits, out.width() % word_bits);
  }
}

void pack_text_row(std::string_view row, std::uint64_t y, RowSpan out) {
  if (row.size() != out.width()) {
    throw Error(
        fmt::format("row {} has {} cells, but the first has {}", y + 1, row.size(), out.width()));
  }
  if (pack_rows(row, {.stride = row.size(), .mine = '*', .safe = '.'}, out) == 0) {
    throw Error(fmt::format("row {}, column {}: expected '*' or '.'", y + 1,
                            row.find_first_not_of("*.") + 1));
  }
}

}  // namespace

Shape checked(Shape shape) {
  if (const auto problem = shape_problem(shape)) throw Error(*problem);
  return shape;
}

void check_cell_count(Shape shape, std::size_t count) {
  if (count == shape.cells()) return;
  throw Error(fmt::format("a {}x{} board has {} cells, but {} were given", shape.width,
                          shape.height, shape.cells(), count));
}

std::unique_ptr<RandomAccessSource> source_of(Shape shape, std::span<const std::uint8_t> cells) {
  check_cell_count(checked(shape), cells.size());
  return FunctionSource::make(shape, [bytes = cells.data()](std::uint64_t first, RowSpan out) {
    pack_cells(bytes + first * out.width(), out);
  });
}

std::unique_ptr<RandomAccessSource> source_of(const std::vector<std::string>& rows) {
  const Shape shape = checked({rows.empty() ? 0 : rows.front().size(), rows.size()});
  return FunctionSource::make(shape, [&rows](std::uint64_t first, RowSpan out) {
    for (std::size_t y = 0; y < out.height(); ++y) {
      pack_text_row(rows[first + y], first + y, out.rows(y, 1));
    }
  });
}

}  // namespace minegrid
