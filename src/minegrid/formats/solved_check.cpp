#include "minegrid/formats/solved_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace minegrid {
namespace {

static_assert((mine_cell & 15) == mine_count_code);
static_assert(std::endian::native == std::endian::little);

/// Spreads the low four bits of each cell over the four planes.
void slice(std::span<const std::int8_t> cells, CountPlanes& planes) {
  for (std::size_t word = 0; word < row_words(cells.size()); ++word) {
    const auto part = cells.subspan(word * word_bits);
    const std::size_t count = std::min(part.size(), word_bits);
    std::array<Word, 8> eights{};
    std::memcpy(eights.data(), part.data(), count);
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
      Word bits = 0;
      for (std::size_t i = 0; 8 * i < count; ++i) {
        // The product gathers the lowest bit of each of eight bytes in its highest byte.
        bits |= ((eights[i] >> plane & 0x0101010101010101) * 0x0102040810204080 >> 56) << 8 * i;
      }
      planes[plane].span().data()[word] = bits;
    }
  }
}

/// 64 cells of four bits each, the least significant first.
using CellWords = std::array<Word, 4>;

CellWords words_at(const CountPlanes& planes, std::size_t word) {
  return {planes[0].span().data()[word], planes[1].span().data()[word],
          planes[2].span().data()[word], planes[3].span().data()[word]};
}

int value_at(const CellWords& cells, int bit) {
  int value = 0;
  for (int plane = 0; plane < 4; ++plane) {
    value |= static_cast<int>(cells[plane] >> bit & 1) << plane;
  }
  return value;
}

/// The cells that hold a digit: all but those from 9 up.
Word digit_cells(const CellWords& cells) { return ~(cells[3] & (cells[0] | cells[1] | cells[2])); }
Word nonzero_cells(const CellWords& cells) { return cells[0] | cells[1] | cells[2] | cells[3]; }

/// The cells in which `left` is the greater number.
Word greater_cells(const CellWords& left, const CellWords& right) {
  Word greater = 0;
  for (int plane = 0; plane < 4; ++plane) {
    greater = (left[plane] & ~right[plane]) | (greater & ~(left[plane] ^ right[plane]));
  }
  return greater;
}

std::string_view explanation(Contradiction::Cause cause) {
  switch (cause) {
    case Contradiction::Cause::wrong_digit:
      return "a digit or a mine may be mistyped";
    case Contradiction::Cause::players_view:
      return "this looks like a player's view, whose closed cells were taken for mines";
    case Contradiction::Cause::no_mines:
      return "no mine is shown, so this looks like a player's view";
    case Contradiction::Cause::edges:
      return "all lie at the edge, so a row or column may be labels, or the board may be cut short "
             "or wrap around";
    default:
      return "the digits may not be counts, or rows or columns may be missing or out of place";
  }
}

}  // namespace

std::string Contradiction::message() const {
  return fmt::format(
      "the digits contradict the mines: row {}, column {} shows {} but touches {} mine{}{}; {}",
      row + 1, column + 1, digit, mines, mines == 1 ? "" : "s",
      wrong_cells > 1 ? fmt::format(", the first of {} wrong cells", wrong_cells) : "",
      explanation(cause));
}

void SolvedCheck::begin(std::uint64_t width, std::uint64_t first_row) {
  mines_.reshape(width, 3);
  mines_.span().clear();
  for (CountPlanes& planes : written_) {
    for (BitRows& plane : planes) plane.reshape(width, 1);
  }
  first_row_ = next_row_ = first_row;
  found_ = {};
}

ConstRowSpan SolvedCheck::add_row(std::span<const std::int8_t> cells) {
  CountPlanes& planes = written_[next_row_ % 2];
  slice(cells, planes);
  mines_.span().copy_from(mines_.rows(1, 2));
  const RowSpan mines = mines_.rows(2, 1);
  for (std::size_t word = 0; word < mines.stride(); ++word) {
    const CellWords written = words_at(planes, word);
    mines.data()[word] = written[3] & written[2];
    found_.has_mine |= mines.data()[word] != 0;
    found_.has_count |= (digit_cells(written) & nonzero_cells(written)) != 0;
  }
  check_middle_row(false);
  ++next_row_;
  return mines;
}

std::optional<Contradiction> SolvedCheck::finish(bool is_whole) {
  if (is_whole) {
    mines_.span().copy_from(mines_.rows(1, 2));
    mines_.rows(2, 1).clear();
    check_middle_row(true);
  }
  if (!found_.has_count || found_.first.wrong_cells == 0) return std::nullopt;
  found_.first.cause = likely_cause();
  return found_.first;
}

void SolvedCheck::check_middle_row(bool is_last) {
  if (next_row_ < first_row_ + (first_row_ == 0 ? 1 : 2)) return;
  const std::uint64_t row = next_row_ - 1;
  const std::uint64_t last_column = mines_.width() - 1;
  count_neighbours(mines_.span(), counted_);

  for (std::size_t word = 0; word < row_words(mines_.width()); ++word) {
    const CellWords written = words_at(written_[row % 2], word);
    const CellWords counted = words_at(counted_, word);
    if (written == counted) continue;
    const Word too_high = greater_cells(written, counted) & digit_cells(written);
    const Word wrong = too_high | (greater_cells(counted, written) & digit_cells(written));
    if (wrong == 0) continue;

    Contradiction& first = found_.first;
    if (first.wrong_cells == 0) {
      const int bit = std::countr_zero(wrong);
      first = {row, word * word_bits + bit, value_at(written, bit), value_at(counted, bit)};
    }
    first.wrong_cells += std::popcount(wrong);
    first.wrong_zeros += std::popcount(wrong & ~nonzero_cells(written));
    Word sides = word == 0 ? 1 : 0;
    if (word == last_column / word_bits) sides |= Word{1} << last_column % word_bits;
    found_.has_digit_too_high |= too_high != 0;
    found_.has_wrong_inner_cell |= row > 0 && !is_last && (wrong & ~sides) != 0;
  }
}

Contradiction::Cause SolvedCheck::likely_cause() const {
  using Cause = Contradiction::Cause;
  if (!found_.has_mine) return Cause::no_mines;
  if (found_.first.wrong_cells == 1) return Cause::wrong_digit;
  if (!found_.has_digit_too_high) return Cause::players_view;
  if (!found_.has_wrong_inner_cell) return Cause::edges;
  // One mine too many or too few puts up to eight digits in the wrong.
  return found_.first.wrong_cells <= 8 ? Cause::wrong_digit : Cause::unknown;
}

}  // namespace minegrid
