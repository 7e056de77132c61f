#include "minegrid/play/reveal.hpp"

#include <fmt/format.h>

#include <vector>

#include "minegrid/play/counts.hpp"
#include "minegrid/play/off_the_board.hpp"
#include "minegrid/stencil/stencil.hpp"

namespace minegrid {
namespace {

/// The zeros of every opening that was clicked, with the rows above and below the board.
BitRows clicked_zeros_around(ConstRowSpan mines, std::span<const Cell> clicks, Topology topology) {
  const BoardMap map(mines, topology);
  const OpeningMap& openings = map.openings();
  std::vector<bool> clicked(openings.count());
  for (const Cell click : clicks) {
    if (openings.zeros().test(click.row, click.column)) clicked[openings.opening_of(click)] = true;
  }
  BitRows zeros(mines.width(), mines.height() + 2);
  openings.select(clicked, zeros.rows(1, mines.height()));
  if (topology == Topology::torus) {
    zeros.rows(0, 1).copy_from(zeros.rows(mines.height(), 1));
    zeros.rows(mines.height() + 1, 1).copy_from(zeros.rows(1, 1));
  }
  return zeros;
}

}  // namespace

void check_on_board(std::span<const Cell> clicks, Shape board) {
  for (const Cell click : clicks) {
    if (click.row < board.height && click.column < board.width) continue;
    throw OffTheBoard(fmt::format(
        "the click at row {}, column {} is off the board, which ends at row {}, column {}",
        click.row + 1, click.column + 1, board.height, board.width));
  }
}

BitRows opened_by_clicks(ConstRowSpan mines, std::span<const Cell> clicks, Topology topology) {
  check_on_board(clicks, mines.shape());
  const BitRows zeros = clicked_zeros_around(mines, clicks, topology);

  // The stencil finds the cells that touch none of its input: here, those that stay closed.
  BitRows opened(mines.width(), mines.height());
  const RowSpan cells = opened.span();
  find_zeros(zeros.span(), cells, topology);
  for (Word& word : std::span(cells.data(), cells.word_count())) word = ~word;
  cells.clear_padding();

  for (const Cell click : clicks) cells.set(click.row, click.column);
  return opened;
}

bool is_lost(ConstRowSpan mines, ConstRowSpan opened) {
  const std::size_t words = mines.word_count();
  Word shared = 0;
  for (std::size_t i = 0; i < words; ++i) shared |= mines.data()[i] & opened.data()[i];
  return shared != 0;
}

void write_view(ConstRowSpan mines, ConstRowSpan opened, const WriteBytes& write,
                const ViewSymbols& symbols, const Context& context, Topology topology) {
  if (opened.shape() != mines.shape()) {
    throw Error(fmt::format("the grid of opened cells is {}x{}, but the board is {}x{}",
                            opened.width(), opened.height(), mines.width(), mines.height()));
  }
  Alphabet alphabet =
      counts_alphabet(symbols.zero, is_lost(mines, opened) ? symbols.mine : symbols.closed);
  alphabet[closed_count_code] = symbols.closed;
  write_opened_counts(mines, opened, alphabet, symbols.row_end, write, context, topology);
}

}  // namespace minegrid
