// A board that is given as a size and the positions of its mines, in text or in JSON.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "minegrid/grid/row_source.hpp"

namespace minegrid {

/// A few bytes can declare any size, so the work that they can cause has limits.
inline constexpr std::uint64_t max_listed_cells = std::uint64_t{1} << 36;
inline constexpr std::size_t max_listed_mines = std::size_t{1} << 24;

struct MineList {
  enum class Order { unknown, row_first, column_first };

  Shape shape;
  std::vector<std::array<std::uint64_t, 2>> pairs;
  Order order = Order::unknown;
  std::optional<std::uint64_t> origin;  ///< The number of the first row and column.

  /// Whether all mines lie on the board under this reading.
  bool fits(Order tried_order, std::uint64_t tried_origin) const;
  /// The same under some origin that is allowed.
  bool fits(Order tried_order) const;
};

/// The board of a list whose order is known. Unless one origin alone puts every mine on a cell of
/// its own, `fail` is called with the cause and must throw.
std::unique_ptr<RowSource> board_of(const MineList& list,
                                    const std::function<void(const std::string&)>& fail);

}  // namespace minegrid
