// A click is found by picking any cell until one is closed and safe. That needs no flood fill: a
// cell is open if it was clicked, or if a zero at or beside it lies in an opening that was. Once
// picks mostly miss, the few cells that are left are listed and drawn from instead.
#include "minegrid/play/random_clicks.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "minegrid/base/borrowed.hpp"
#include "minegrid/generate/random.hpp"
#include "minegrid/play/reveal.hpp"

namespace minegrid {
namespace {

/// Released views depend on this, and on the digest.
constexpr int most_misses = 64;

/// Gives boards of the same number in different files different clicks.
std::uint64_t digest_of(ConstRowSpan mines) {
  std::uint64_t digest = 0;
  for (const Word word : std::span(mines.data(), mines.word_count())) {
    digest = (std::rotl(digest, 23) ^ word) * 0x9E3779B97F4A7C15;
  }
  return digest;
}

/// Which safe cells are still closed. It keeps its memory from board to board.
class ClosedCells {
 public:
  void start(ConstRowSpan mines, Topology topology) {
    topology_ = topology;
    mines_ = mines;
    map_.survey(mines, topology);
    is_opened_.assign(map_.openings().count(), false);
    clicked_.reshape(mines.width(), mines.height());
    clicked_.span().clear();
  }

  void click(Cell cell) {
    clicked_.span().set(cell.row, cell.column);
    if (is_zero(cell)) is_opened_[map_.openings().opening_of(cell)] = true;
  }

  bool holds(Cell cell) const {
    const auto [y, x] = cell;
    if (mines_.test(y, x) || clicked_.span().test(y, x)) return false;
    if (map_.lone_numbers().test(y, x)) return true;
    if (is_zero(cell)) return !is_opened_zero(cell);
    for (const std::uint64_t row : around(y, mines_.height())) {
      for (const std::uint64_t column : around(x, mines_.width())) {
        if (is_opened_zero({row, column})) return false;
      }
    }
    return true;
  }

 private:
  /// A row or column and those beside it. At the edge of a plane it stands in for the missing one.
  std::array<std::uint64_t, 3> around(std::uint64_t line, std::uint64_t count) const {
    const bool wraps = topology_ == Topology::torus;
    const std::uint64_t before_first = wraps ? count - 1 : line;
    const std::uint64_t after_last = wraps ? 0 : line;
    return {line > 0 ? line - 1 : before_first, line, line + 1 < count ? line + 1 : after_last};
  }

  bool is_zero(Cell cell) const { return map_.openings().zeros().test(cell.row, cell.column); }
  bool is_opened_zero(Cell cell) const {
    return is_zero(cell) && is_opened_[map_.openings().opening_of(cell)];
  }

  ConstRowSpan mines_;
  Topology topology_ = Topology::plane;
  BoardMap map_;
  std::vector<bool> is_opened_;  // For each opening.
  BitRows clicked_;
};

class ClickPicker {
 public:
  ClickPicker(const ClosedCells& closed, Shape shape, Xoshiro random)
      : closed_(closed), shape_(shape), random_(random) {}

  /// Nothing once the board is cleared.
  std::optional<Cell> next() {
    if (!is_listed_) {
      for (int misses = 0; misses < most_misses; ++misses) {
        if (const Cell cell = cell_at(random_.below(shape_.cells())); closed_.holds(cell))
          return cell;
      }
      list_closed_cells();
    }
    while (!list_.empty()) {
      const Cell cell = cell_at(std::exchange(list_[random_.below(list_.size())], list_.back()));
      list_.pop_back();
      if (closed_.holds(cell)) return cell;
    }
    return std::nullopt;
  }

 private:
  Cell cell_at(std::uint64_t index) const { return {index / shape_.width, index % shape_.width}; }

  void list_closed_cells() {
    for (std::uint64_t y = 0; y < shape_.height; ++y) {
      for (std::uint64_t x = 0; x < shape_.width; ++x) {
        if (closed_.holds({y, x}))
          list_.push_back(static_cast<std::uint32_t>(y * shape_.width + x));
      }
    }
    is_listed_ = true;
  }

  const ClosedCells& closed_;
  Shape shape_;
  Xoshiro random_;
  bool is_listed_ = false;
  std::vector<std::uint32_t> list_;  // Wide enough for play_cell_limit.
};

}  // namespace

void add_random_clicks(const RandomClicks& random, std::uint64_t board_number, ConstRowSpan mines,
                       std::vector<Cell>& clicks, Topology topology) {
  check_on_board(clicks, mines.shape());
  const Borrowed<ClosedCells> closed;
  closed->start(mines, topology);
  for (const Cell click : clicks) closed->click(click);

  const RandomKey key{random.seed, board_number, RandomKey::Grid::clicks};
  Xoshiro stream(key.words(RandomKey::Use::picks, digest_of(mines)));
  std::uint64_t wanted = random.least + stream.below(random.most - random.least + 1);
  for (ClickPicker picker(*closed, mines.shape(), stream); wanted > 0; --wanted) {
    const std::optional<Cell> click = picker.next();
    if (!click) return;
    closed->click(*click);
    clicks.push_back(*click);
  }
}

}  // namespace minegrid
