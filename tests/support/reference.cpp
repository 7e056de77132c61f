#include "support/reference.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace minegrid {

void PrintTo(const Figures& figures, std::ostream* out) {
  *out << fmt::format(
      "{}x{} mines {} zeros {} openings {} lone {} clicks {} numbers {} largest {} spans {} {} "
      "islands {} zini {} {}",
      figures.width, figures.height, figures.mines, figures.zero_cells, figures.openings,
      figures.lone_numbers, figures.min_clicks, fmt::join(figures.numbers, ","),
      figures.largest_opening, figures.spans_top_bottom, figures.spans_left_right, figures.islands,
      figures.zini.value_or(0), figures.human_zini.value_or(0));
}

}  // namespace minegrid

namespace minegrid::test {
namespace {

/// Visits a cell and its neighbours.
template <class Visit>
void around(const Picture& board, Cell cell, Visit visit) {
  const std::size_t last_row = std::min(cell.row + 1, board.size() - 1);
  const std::size_t last_column = std::min(cell.column + 1, board[0].size() - 1);
  for (std::size_t y = cell.row > 0 ? cell.row - 1 : 0; y <= last_row; ++y) {
    for (std::size_t x = cell.column > 0 ? cell.column - 1 : 0; x <= last_column; ++x) visit(y, x);
  }
}

struct Region {
  std::uint64_t cells = 0;
  bool top = false, bottom = false, left = false, right = false;
};

/// Erases the region of `start`'s symbol, and every cell around it that `clears` accepts.
template <class Clears>
Region flood(Picture& board, Cell start, std::vector<Cell>& stack, Clears clears) {
  const char symbol = std::exchange(board[start.row][start.column], ' ');
  Region region;
  for (stack.push_back(start); !stack.empty();) {
    const Cell cell = stack.back();
    stack.pop_back();
    ++region.cells;
    region.top |= cell.row == 0;
    region.bottom |= cell.row == board.size() - 1;
    region.left |= cell.column == 0;
    region.right |= cell.column == board[0].size() - 1;
    around(board, cell, [&](std::size_t y, std::size_t x) {
      if (board[y][x] == symbol) stack.push_back({y, x});
      if (clears(board[y][x])) board[y][x] = ' ';
    });
  }
  return region;
}

template <class Visit>
void each_cell(Picture& board, Visit visit) {
  for (std::size_t y = 0; y < board.size(); ++y) {
    for (std::size_t x = 0; x < board[y].size(); ++x) visit(Cell{y, x}, board[y][x]);
  }
}

}  // namespace

Picture reference_counts(const Picture& board) {
  Picture counts = board;
  each_cell(counts, [&](Cell cell, char& symbol) {
    if (symbol == '*') return;
    int mines = 0;
    around(board, cell, [&](std::size_t y, std::size_t x) { mines += board[y][x] == '*' ? 1 : 0; });
    symbol = static_cast<char>('0' + mines);
  });
  return counts;
}

Figures reference_figures(const Picture& board, const Extras& extras) {
  Figures figures{.width = board[0].size(), .height = board.size()};
  Picture closed = reference_counts(board);
  std::vector<Cell> stack;
  each_cell(closed, [&](Cell, char symbol) {
    if (symbol == '*') ++figures.mines;
    if (extras.numbers && symbol >= '1') ++figures.numbers.at(symbol - '1');
  });

  // Click every zero, as a player would. The numbers that stay closed are the lone ones.
  each_cell(closed, [&](Cell cell, char symbol) {
    if (symbol != '0') return;
    const Region opening = flood(closed, cell, stack, [](char) { return true; });
    ++figures.openings;
    figures.zero_cells += opening.cells;
    if (!extras.sizes) return;
    figures.largest_opening = std::max(figures.largest_opening, opening.cells);
    figures.spans_top_bottom |= opening.top && opening.bottom;
    figures.spans_left_right |= opening.left && opening.right;
  });
  each_cell(closed, [&](Cell, char& symbol) {
    if (symbol < '1') return;
    symbol = 'n';
    ++figures.lone_numbers;
  });
  figures.min_clicks = figures.openings + figures.lone_numbers;

  if (!extras.islands) return figures;
  each_cell(closed, [&](Cell cell, char symbol) {
    if (symbol != 'n') return;
    flood(closed, cell, stack, [](char other) { return other == 'n'; });
    ++figures.islands;
  });
  return figures;
}

}  // namespace minegrid::test
