// The state of a measure that comes from playing the whole board: a band only keeps its mines.
#pragma once

#include "minegrid/measures/measure.hpp"

namespace minegrid {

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
};

}  // namespace minegrid
