// ZiNi and human ZiNi. They come from playing the whole board, so a band only keeps its mines.

#include "minegrid/play/zini.hpp"

#include "minegrid/measures/measure.hpp"

namespace minegrid {
namespace {

struct KeptMines {
  BitRows mines;

  struct Scanner : ScannerOf<KeptMines> {
    void start(KeptMines& band) { band.mines.reshape(0, 0); }
    void add(const StencilWindow& window, KeptMines& band) { band.append(window.mines()); }
  };

  void append(ConstRowSpan rows) {
    const std::size_t height = mines.height();
    mines.reshape(rows.width(), height + rows.height());
    mines.rows(height, rows.height()).copy_from(rows);
  }

  void merge(const KeptMines& below) { append(below.mines.span()); }

  void report(const Basics& /*board*/, Rows& row) const {
    const Zini zini = zini_of(mines.span());
    row.add(zini.greedy);
    row.add(zini.human);
  }
};

MINEGRID_FIELDS(KeptMines, mines)

constexpr auto columns = std::to_array<Column>({{"zini"}, {"human_zini"}});

}  // namespace

extern const Measure zini_measure{.name = "zini",
                                  .columns = columns,
                                  .parts = parts_of<KeptMines>(),
                                  .is_in_all = true,
                                  .cell_limit = zini_cell_limit,
                                  .is_dear = true};

}  // namespace minegrid
