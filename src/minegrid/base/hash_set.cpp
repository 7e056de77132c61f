#include "minegrid/base/hash_set.hpp"

#include <algorithm>
#include <utility>

namespace minegrid {

std::size_t HashSet::Table::slot_for(Wide hash) const {
  const std::size_t mask = slots.size() - 1;
  auto slot = static_cast<std::size_t>(hash) & mask;
  while (slots[slot] != 0 && slots[slot] != hash) slot = (slot + 1) & mask;
  return slot;
}

void HashSet::Table::grow() {
  const std::size_t size = std::max<std::size_t>(2 * slots.size(), 4);
  for (const Wide hash : std::exchange(slots, std::vector<Wide>(size))) {
    if (hash != 0) slots[slot_for(hash)] = hash;
  }
}

bool HashSet::contains(Wide hash) const {
  if (hash == 0) return has_zero_;
  const Table& table = tables_[table_number(hash)];
  return table.used > 0 && table.slots[table.slot_for(hash)] == hash;
}

bool HashSet::insert(Wide hash) {
  if (hash == 0) return !std::exchange(has_zero_, true);
  Table& table = tables_[table_number(hash)];
  if (4 * table.used >= 3 * table.slots.size()) table.grow();
  const bool is_new = std::exchange(table.slots[table.slot_for(hash)], hash) == 0;
  table.used += is_new ? 1 : 0;
  return is_new;
}

void HashSet::prefetch(Wide hash) const {
  const std::vector<Wide>& slots = tables_[table_number(hash)].slots;
  if (slots.empty()) return;
  __builtin_prefetch(&slots[static_cast<std::size_t>(hash) & (slots.size() - 1)]);
}

}  // namespace minegrid
