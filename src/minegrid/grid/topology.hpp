// Whether a board ends at its edges.
#pragma once

#include <cstdint>
#include <optional>

#include "minegrid/error.hpp"

namespace minegrid {

/// On a torus, opposite edges are neighbours.
enum class Topology : std::uint8_t { plane, torus };

constexpr Topology topology_if(bool wraps) { return wraps ? Topology::torus : Topology::plane; }

/// With a shorter side, a cell of a torus would have the same neighbour twice.
inline constexpr std::uint64_t least_torus_side = 3;

constexpr std::uint64_t least_side(Topology topology) {
  return topology == Topology::torus ? least_torus_side : 1;
}

/// A sound board that the work cannot take. Whoever knows its file makes an InputError of this.
class UnfitBoard : public Error {
 public:
  using Error::Error;
};

/// Throws UnfitBoard if a side is too short for the topology. The height may not be known yet.
void check_sides(Topology topology, std::uint64_t width, std::optional<std::uint64_t> height);

}  // namespace minegrid
