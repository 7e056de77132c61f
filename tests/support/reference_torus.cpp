#include "support/reference_torus.hpp"

#include <algorithm>
#include <optional>

namespace minegrid::test {
namespace {

/// A cell of the plane that copies of the board tile.
struct Point {
  std::int64_t y = 0;
  std::int64_t x = 0;
};

Point point_of(Cell cell) {
  return {static_cast<std::int64_t>(cell.row), static_cast<std::int64_t>(cell.column)};
}

Cell cell_of(const Picture& board, Point point) {
  const auto wrapped = [](std::int64_t at, std::int64_t side) {
    return static_cast<std::uint64_t>((at % side + side) % side);
  };
  return {wrapped(point.y, std::ssize(board)), wrapped(point.x, std::ssize(board[0]))};
}

/// Visits a point and its neighbours, each with the cell that it is a copy of.
template <class Visit>
void around_on_torus(const Picture& board, Point point, Visit visit) {
  for (std::int64_t y = point.y - 1; y <= point.y + 1; ++y) {
    for (std::int64_t x = point.x - 1; x <= point.x + 1; ++x)
      visit(Point{y, x}, cell_of(board, {y, x}));
  }
}

int count_around(const Picture& picture, Cell centre, char symbol) {
  int count = 0;
  around_on_torus(picture, point_of(centre), [&](Point, Cell cell) {
    count += picture[cell.row][cell.column] == symbol ? 1 : 0;
  });
  return count;
}

template <class Visit>
void each_place(const Picture& board, Visit visit) {
  for (std::size_t y = 0; y < board.size(); ++y) {
    for (std::size_t x = 0; x < board[y].size(); ++x) visit(Cell{y, x}, board[y][x]);
  }
}

}  // namespace

Picture torus_counts(const Picture& board) {
  Picture counts = board;
  each_place(board, [&](Cell cell, char symbol) {
    if (symbol == '*') return;
    counts[cell.row][cell.column] = static_cast<char>('0' + count_around(board, cell, '*'));
  });
  return counts;
}

Picture torus_kinds(const Picture& board) {
  const Picture counts = torus_counts(board);
  Picture kinds = counts;
  each_place(counts, [&](Cell cell, char symbol) {
    if (symbol > '0')
      kinds[cell.row][cell.column] = count_around(counts, cell, '0') > 0 ? ' ' : 'n';
  });
  return kinds;
}

// The flood goes over the tiled plane. If it reaches a second copy of a cell, it has gone around.
std::vector<TorusRegion> torus_regions(const Picture& picture, char symbol) {
  const std::size_t width = picture[0].size();
  std::vector<std::optional<Point>> reached(picture.size() * width);
  std::vector<TorusRegion> regions;
  std::vector<Point> stack;
  const auto reach = [&](Point point, Cell cell) {
    if (picture[cell.row][cell.column] != symbol) return;
    if (std::optional<Point>& before = reached[cell.row * width + cell.column]; before) {
      regions.back().wraps_top_bottom |= before->y != point.y;
      regions.back().wraps_left_right |= before->x != point.x;
    } else {
      before = stack.emplace_back(point);
      regions.back().cells.push_back(cell);
    }
  };
  each_place(picture, [&](Cell first, char found) {
    if (found != symbol || reached[first.row * width + first.column]) return;
    regions.emplace_back();
    for (reach(point_of(first), first); !stack.empty();) {
      const Point point = stack.back();
      stack.pop_back();
      around_on_torus(picture, point, reach);
    }
  });
  return regions;
}

Figures torus_figures(const Picture& board) {
  Figures figures{.width = board[0].size(), .height = board.size()};
  each_place(torus_counts(board), [&](Cell, char symbol) {
    if (symbol == '*') ++figures.mines;
    if (symbol >= '1') ++figures.numbers.at(symbol - '1');
  });
  const Picture kinds = torus_kinds(board);
  for (const TorusRegion& opening : torus_regions(kinds, '0')) {
    ++figures.openings;
    figures.zero_cells += opening.cells.size();
    figures.largest_opening = std::max(figures.largest_opening, opening.cells.size());
    figures.spans_top_bottom |= opening.wraps_top_bottom;
    figures.spans_left_right |= opening.wraps_left_right;
  }
  for (const TorusRegion& island : torus_regions(kinds, 'n')) {
    ++figures.islands;
    figures.lone_numbers += island.cells.size();
  }
  figures.min_clicks = figures.openings + figures.lone_numbers;
  return figures;
}

Picture torus_view(const Picture& board, Cell click) {
  const Picture counts = torus_counts(board);
  Picture view(board.size(), std::string(board[0].size(), '.'));
  const auto open = [&](Point, Cell cell) {
    view[cell.row][cell.column] = counts[cell.row][cell.column];
  };
  open({}, click);
  for (const TorusRegion& opening : torus_regions(counts, '0')) {
    if (std::ranges::count(opening.cells, click) == 0) continue;
    for (const Cell zero : opening.cells) around_on_torus(board, point_of(zero), open);
  }
  return view;
}

}  // namespace minegrid::test
