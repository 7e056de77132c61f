#include "support/reference_zini.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "support/reference.hpp"

namespace minegrid::test {
namespace {

/// Squares are in column-major order.
class LiteralGame {
 public:
  explicit LiteralGame(const Picture& board) : squares_(board.size() * board[0].size()) {
    const Picture counts = reference_counts(board);
    const int height = static_cast<int>(board.size());
    const int width = static_cast<int>(board[0].size());
    for (int index = 0; index < width * height; ++index) {
      const int x = index / height;
      const int y = index % height;
      Square& square = squares_[index];
      square.symbol = counts[y][x];
      square.is_lone = square.is_number();
      for (int near_x = std::max(x - 1, 0); near_x <= std::min(x + 1, width - 1); ++near_x) {
        for (int near_y = std::max(y - 1, 0); near_y <= std::min(y + 1, height - 1); ++near_y) {
          if (near_x != x || near_y != y) square.neighbours.push_back(near_x * height + near_y);
          if (counts[near_y][near_x] == '0') square.is_lone = false;
        }
      }
    }
    // Opening every zero once tells which opening it is in.
    open_all_openings();
  }

  std::uint64_t play(bool human) {
    for (Square& square : squares_) square.is_open = square.is_flagged = false;
    std::uint64_t clicks = human ? open_all_openings() : 0;
    const auto is_closed_safe = [](const Square& s) { return !s.is_open && s.symbol != '*'; };
    const auto needs_click = [](const Square& s) {
      return !s.is_open && (s.symbol == '0' || s.is_lone);
    };
    while (std::ranges::any_of(squares_, is_closed_safe)) {
      if (Square* number = best_number(human)) {
        clicks += chord(*number);
      } else {
        open(*std::ranges::find_if(squares_, needs_click));
        ++clicks;
      }
    }
    return clicks;
  }

 private:
  struct Square {
    char symbol = 0;
    bool is_lone = false;
    bool is_open = false;
    bool is_flagged = false;
    const Square* opening = nullptr;  // For a zero: the one by which it was first opened.
    std::vector<int> neighbours;

    bool is_number() const { return symbol != '*' && symbol != '0'; }
  };

  std::uint64_t open_all_openings() {
    std::uint64_t clicks = 0;
    for (Square& square : squares_) {
      if (square.symbol != '0' || square.is_open) continue;
      open(square);
      ++clicks;
    }
    return clicks;
  }

  void open(Square& first) {
    if (first.is_open) return;
    first.is_open = true;
    for (stack_.push_back(&first); !stack_.empty();) {
      Square& square = *stack_.back();
      stack_.pop_back();
      if (square.symbol != '0') continue;
      if (square.opening == nullptr) square.opening = &first;
      for (const int index : square.neighbours) {
        if (!squares_[index].is_open) stack_.push_back(&squares_[index]);
        squares_[index].is_open = true;
      }
    }
  }

  int premium(const Square& number) const {
    int premium = !number.is_open && !number.is_lone ? -2 : -1;
    std::array<const Square*, 8> openings{};
    auto end = openings.begin();
    for (const int index : number.neighbours) {
      const Square& square = squares_[index];
      if (square.is_open) continue;
      if (square.is_lone) ++premium;
      if (square.symbol == '*' && !square.is_flagged) --premium;
      if (square.symbol == '0' && std::find(openings.begin(), end, square.opening) == end) {
        *end++ = square.opening;
        ++premium;
      }
    }
    return premium;
  }

  Square* best_number(bool human) {
    Square* best = nullptr;
    int best_premium = -1;
    for (Square& square : squares_) {
      if (!square.is_number() || (human && !square.is_open)) continue;
      if (const int value = premium(square); value > best_premium) {
        best = &square;
        best_premium = value;
      }
    }
    return best;
  }

  std::uint64_t chord(Square& number) {
    std::uint64_t clicks = number.is_open ? 1 : 2;
    open(number);
    for (const int index : number.neighbours) {
      Square& square = squares_[index];
      if (square.symbol != '*') {
        open(square);
      } else if (!square.is_flagged) {
        square.is_flagged = true;
        ++clicks;
      }
    }
    return clicks;
  }

  std::vector<Square> squares_;
  std::vector<Square*> stack_;
};

}  // namespace

Zini reference_zini(const Picture& board) {
  LiteralGame game(board);
  return {game.play(false), game.play(true)};
}

}  // namespace minegrid::test
