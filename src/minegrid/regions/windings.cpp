#include "minegrid/regions/windings.hpp"

#include <utility>

namespace minegrid {

void Windings::reset(Label count) {
  for (const Label child : children_) nodes_[child] = {};
  children_.clear();
  if (nodes_.size() < count) nodes_.resize(count);
}

Windings::Node Windings::find(Label label) {
  Turns turns;
  while (nodes_[label].parent != none) {
    Node& node = nodes_[label];
    if (const Node& parent = nodes_[node.parent]; parent.parent != none) {
      node = {parent.parent, parent.turns + node.turns};  // This halves the path.
    }
    turns = turns + node.turns;
    label = node.parent;
  }
  return {label, turns};
}

void Windings::join(Label from, Label to, Turns turns, Loops& loops) {
  const Node start = find(from);
  const Node end = find(to);
  const Turns between_roots = start.turns + turns - end.turns;
  if (start.parent == end.parent) {
    loops.left_right |= between_roots.right != 0;
    loops.top_bottom |= between_roots.down != 0;
  } else if (start.parent < end.parent) {
    nodes_[children_.emplace_back(end.parent)] = {start.parent, between_roots};
  } else {
    nodes_[children_.emplace_back(start.parent)] = {end.parent, Turns() - between_roots};
  }
}

}  // namespace minegrid
