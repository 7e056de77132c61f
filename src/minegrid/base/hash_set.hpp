// A set of 128-bit hashes, in 21 to 43 bytes each.
//
// A standard set would allocate a node for each. Hashes are random already, so their own bits
// choose a table and a slot in it. The tables double one at a time, so growing needs next to no
// memory of its own (see `scripts/measure.sh selecting`).
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "minegrid/base/codec.hpp"

namespace minegrid {

class HashSet {
 public:
  bool contains(Wide hash) const;
  /// Returns whether it is new.
  bool insert(Wide hash);
  /// Has the processor fetch the memory that a look-up will need.
  void prefetch(Wide hash) const;

 private:
  struct Table {
    std::vector<Wide> slots;  // None, or a power of two. An empty one holds 0.
    std::size_t used = 0;

    /// The slot that holds the hash, or else the one that should.
    std::size_t slot_for(Wide hash) const;
    void grow();
  };

  static std::size_t table_number(Wide hash) { return static_cast<std::size_t>(hash >> 120); }

  std::array<Table, 256> tables_;
  bool has_zero_ = false;
};

}  // namespace minegrid
