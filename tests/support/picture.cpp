#include "support/picture.hpp"

#include <stdexcept>

namespace minegrid::test {

Picture random_picture(Shape shape, double density, std::mt19937_64& random) {
  std::bernoulli_distribution is_mine(density);
  Picture picture(shape.height, std::string(shape.width, '.'));
  for (std::string& row : picture) {
    for (char& cell : row) cell = is_mine(random) ? '*' : '.';
  }
  return picture;
}

BitRows to_bits(const Picture& picture) {
  BitRows bits(picture.at(0).size(), picture.size());
  for (std::size_t y = 0; y < bits.height(); ++y) {
    for (std::size_t x = 0; x < bits.width(); ++x) {
      if (picture[y].at(x) == '*') bits.span().set(y, x);
    }
  }
  return bits;
}

Picture to_picture(ConstRowSpan rows) {
  Picture picture(rows.height(), std::string(rows.width(), '.'));
  for (std::size_t y = 0; y < rows.height(); ++y) {
    for (std::size_t x = 0; x < rows.width(); ++x) {
      if (rows.test(y, x)) picture[y][x] = '*';
    }
    if ((rows.row(y)[rows.stride() - 1] & ~last_word_mask(rows.width())) != 0) {
      throw std::logic_error("a row's padding is not zero");
    }
  }
  return picture;
}

Picture to_picture(RowSource& source) {
  const BitRows board = read_whole(source, max_cells).value();
  return to_picture(board.span());
}

std::string to_text(const Picture& picture, const std::string& line_end) {
  std::string text;
  for (const std::string& row : picture) text += row + line_end;
  return text;
}

}  // namespace minegrid::test
