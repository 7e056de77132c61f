// Some rows of a board: the unit of work for everything that runs in parallel on one board.
#pragma once

#include <cstdint>

#include "minegrid/grid/row_source.hpp"
#include "minegrid/grid/topology.hpp"

namespace minegrid {

/// A lone number depends on zeros one row away, and those on mines one row further.
inline constexpr std::uint64_t halo_rows = 2;

/// Some rows of a board, with access to their mines and to those of the halo around them.
class Band {
 public:
  struct Refused {};

  Band() = default;
  /// The board's rows in `available` are those of `source`, whose row 0 is the board's `origin`.
  Band(RowRange rows, RowRange available, const RowSource& source, std::uint64_t origin = 0)
      : rows_(rows), available_(available), source_(&source), origin_(origin) {}

  /// A whole board as one band. The source must be able to fetch all of it.
  explicit Band(const RandomAccessSource& board)
      : Band({0, board.shape().height}, {0, board.shape().height}, board) {}

  /// The same rows of a board with this topology. A torus's halo goes round to the other end, so
  /// either all of the halo must be available or all of the board.
  Band on(Topology topology) const {
    Band band = *this;
    band.topology_ = topology;
    return band;
  }

  Topology topology() const { return topology_; }
  std::uint64_t width() const { return source_->width(); }
  RowRange rows() const { return rows_; }

  /// Whether a row of the band or its halo is on the board.
  bool has_row(std::int64_t y) const {
    if (topology_ == Topology::torus) return true;
    return y >= static_cast<std::int64_t>(available_.first) &&
           y < static_cast<std::int64_t>(available_.end);
  }

  /// Delivers rows of the band or its halo, from `first` on. Rows off a plane have no mines.
  /// Throws Refused, which is for whoever made the band, if the source will not fetch them.
  void read(std::int64_t first, RowSpan out) const;

 private:
  void fetch(std::uint64_t first, RowSpan out) const;

  RowRange rows_;
  RowRange available_;
  const RowSource* source_ = nullptr;
  std::uint64_t origin_ = 0;
  Topology topology_ = Topology::plane;
};

}  // namespace minegrid
