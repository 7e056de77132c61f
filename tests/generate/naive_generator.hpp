// docs/generator.md, a cell at a time. It shares only the two published generators with the
// library, and those are checked against their known answers.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "minegrid/generate/random.hpp"
#include "minegrid/generate/recipe.hpp"
#include "support/picture.hpp"

namespace minegrid::test {

/// One board's cells in order, as `*` and `.`.
using Cells = std::string;

inline Picture cut_into_rows(const Cells& cells, std::uint64_t width) {
  Picture rows;
  for (std::uint64_t i = 0; i < cells.size(); i += width) rows.push_back(cells.substr(i, width));
  return rows;
}

class NaiveGenerator {
 public:
  NaiveGenerator(const Recipe& recipe, std::uint64_t seed, std::uint64_t board,
                 std::uint64_t grid = 0)
      : recipe_(recipe), seed_(seed), board_(board), grid_(grid), size_(recipe.shape.cells()) {}

  Picture picture() {
    return cut_into_rows(
        recipe_.density ? by_density(*recipe_.density) : by_count(recipe_.mines.value_or(0)),
        recipe_.shape.width);
  }

  std::uint64_t pick_below(std::uint64_t n) {
    const DoubleWord two_to_64 = DoubleWord{1} << 64;
    DoubleWord product = 0;
    do {
      product = DoubleWord{picks_.next()} * n;
    } while (product % two_to_64 < two_to_64 % n);
    return static_cast<std::uint64_t>(product / two_to_64);
  }

 private:
  static bool bit(std::uint64_t word, std::uint64_t index) { return (word >> index & 1) != 0; }
  static std::uint64_t chance(std::uint64_t part, std::uint64_t whole) {
    return static_cast<std::uint64_t>((DoubleWord{part} << 64) / whole);
  }

  FourWords words(std::uint64_t index, std::uint64_t use) const {
    return philox({index, use, grid_, 0}, seed_, board_);
  }

  /// `*` for each reserved cell.
  Cells reserved() const {
    const auto [width, height] = recipe_.shape;
    Cells cells(size_, '.');
    if (recipe_.safe) cells[recipe_.safe->row * width + recipe_.safe->column] = '*';
    if (!recipe_.opening) return cells;
    for (const int dy : {-1, 0, 1}) {
      for (const int dx : {-1, 0, 1}) {
        const std::uint64_t y = recipe_.opening->row + dy;
        const std::uint64_t x = recipe_.opening->column + dx;
        if (y < height && x < width) cells[y * width + x] = '*';
      }
    }
    return cells;
  }

  void clear_reserved(Cells& cells) const {
    const Cells kept = reserved();
    for (auto i = kept.find('*'); i != Cells::npos; i = kept.find('*', i + 1)) cells[i] = '.';
  }

  Cells draw(std::uint64_t t) const {
    Cells cells;
    while (cells.size() < size_) {
      Xoshiro stream(words(cells.size() / 1024, 0));
      for (int word = 0; word < 16; ++word) {
        std::uint64_t r[11] = {};
        for (int k = 1; k <= 10; ++k) r[k] = stream.next();
        for (int position = 0, spare = 9; position < 64; ++position) {
          int k = 1;
          while (k <= 8 && bit(r[k], position)) ++k;
          const bool set = k <= 8        ? bit(t, 64 - k)
                           : spare <= 10 ? r[spare++] < 256 * t
                                         : words(cells.size(), 1)[0] < 256 * t;
          cells.push_back(set ? '*' : '.');
        }
      }
    }
    return cells.substr(0, size_);
  }

  Cells by_density(Decimal p) const {
    Cells cells =
        p.text() == "1" ? Cells(size_, '*') : draw(chance(p.units(), Decimal::units_in_one));
    clear_reserved(cells);
    return cells;
  }

  Cells dealt_marks(std::uint64_t m, std::uint64_t f) {
    int digits = 0;
    while (size_ >> digits != 0) ++digits;
    const int b = std::min(digits / 2, 6);
    const std::uint64_t d = m == 0 ? 0 : (m << b) / f;
    Cells cells;
    while (cells.size() < size_) {
      std::uint64_t word = 0;
      bool started = false;
      for (int k = 0; k < b; ++k) {
        started = started || bit(d, k);
        if (started) word = bit(d, k) ? word | picks_.next() : word & picks_.next();
      }
      for (int position = 0; position < 64; ++position)
        cells.push_back(bit(word, position) ? '*' : '.');
    }
    return cells.substr(0, size_);
  }

  Cells census_marks(std::uint64_t m, std::uint64_t f) const {
    if (m <= f / 1024 && m <= 1 << 21) return Cells(size_, '.');
    std::uint64_t root = 0;
    while ((root + 1) * (root + 1) <= m) ++root;
    return draw(chance(m <= f / 16 ? m - 6 * root : m, f));
  }

  Cells by_count(std::uint64_t k) {
    const Cells kept = reserved();
    const std::uint64_t f = std::count(kept.begin(), kept.end(), '.');
    const std::uint64_t m = std::min(k, f - k);
    Cells cells = size_ <= 1 << 22 ? dealt_marks(m, f) : census_marks(m, f);
    clear_reserved(cells);
    for (std::uint64_t marks = std::count(cells.begin(), cells.end(), '*'); marks != m;) {
      const std::uint64_t i = pick_below(size_);
      if (marks < m && cells[i] == '.' && kept[i] == '.') {
        cells[i] = '*';
        ++marks;
      } else if (marks > m && cells[i] == '*') {
        cells[i] = '.';
        --marks;
      }
    }
    if (m != k) {
      for (char& cell : cells) cell = cell == '*' ? '.' : '*';
    }
    clear_reserved(cells);
    return cells;
  }

  Recipe recipe_;
  std::uint64_t seed_;
  std::uint64_t board_;
  std::uint64_t grid_;
  std::uint64_t size_;
  Xoshiro picks_{words(0, 2)};
};

inline Picture naive_spiral(Shape shape) {
  Picture picture(shape.height, std::string(shape.width, '.'));
  if (shape.width < 7 || shape.height < 7) return picture;
  std::array lengths = {static_cast<int>(shape.width) - 3, static_cast<int>(shape.height) - 7};
  int x = -1;
  int y = 3;
  for (int leg = 0; lengths[leg % 2] >= 4; lengths[leg++ % 2] -= 4) {
    for (int step = 0; step < lengths[leg % 2]; ++step) {
      (leg % 2 == 0 ? x : y) += leg % 4 < 2 ? 1 : -1;
      picture[y][x] = '*';
    }
  }
  return picture;
}

inline Picture naive_pattern(Pattern pattern, Shape shape) {
  if (pattern == Pattern::spiral) return naive_spiral(shape);
  Cells cells;
  for (std::uint64_t y = 0; y < shape.height; ++y) {
    for (std::uint64_t x = 0; x < shape.width; ++x) {
      const bool mine = pattern == Pattern::full ||
                        (pattern == Pattern::lattice && (x + 2 * y) % 8 == 4) ||
                        (pattern == Pattern::diagonal && (x + 6 - y % 6) % 6 == 3) ||
                        (pattern == Pattern::comb && x % 4 == 3 && y + 2 < shape.height);
      cells.push_back(mine ? '*' : '.');
    }
  }
  return cut_into_rows(cells, shape.width);
}

}  // namespace minegrid::test
