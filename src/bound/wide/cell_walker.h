#pragma once

#include <vector>

#include "bound/wide/circuit.h"

namespace fb {

// Changes a cell one attribute at a time and tells which formulae turn, at the cost of only those that the
// attribute is in. It is what the local searches stand on.
class CellWalker {
 public:
  struct Position {
    GridCell cell;
    // By gate: how many of its operands hold.
    std::vector<std::uint32_t> counts;
  };

  explicit CellWalker(const Circuit& circuit)
      : circuit_(circuit), leaves_(circuit.grid.axes.size()), slots_(circuit.parts.size()) {
    for (std::uint32_t p = 0; p < circuit.parts.size(); ++p) {
      for (const std::uint32_t axis : circuit.parts[p].axes) leaves_[axis].push_back(p);
      if (!circuit.parts[p].is_leaf()) slots_[p] = gates_++;
    }
  }

  [[nodiscard]] std::size_t degree(std::size_t axis) const { return leaves_[axis].size(); }

  // Calls holds(formula) for each formula that the cell meets, in falling order.
  template <class Holds>
  Position start(GridCell cell, Holds holds) const {
    Position position{std::move(cell), std::vector<std::uint32_t>(gates_)};
    for (std::size_t p = circuit_.parts.size(); p-- > 0;) {
      const Circuit::Part& part = circuit_.parts[p];
      const auto value_of = [&](std::uint32_t axis) { return position.cell[axis]; };
      if (!(part.is_leaf() ? part.leaf_holds(value_of) : part.gate_holds(position.counts[slots_[p]])))
        continue;
      if (part.parent == Circuit::kNone) {
        holds(part.formula);
      } else {
        ++position.counts[slots_[part.parent]];
      }
    }
    return position;
  }

  // Calls turned(formula, holds now). A formula may turn and turn back within one move.
  template <class Turned>
  void move(Position& position, std::uint32_t axis, std::uint32_t value, Turned turned) const {
    for (const std::uint32_t leaf : leaves_[axis]) {
      const Circuit::Part* part = &circuit_.parts[leaf];
      bool before = part->leaf_holds([&](std::uint32_t a) { return position.cell[a]; });
      bool after = part->leaf_holds([&](std::uint32_t a) { return a == axis ? value : position.cell[a]; });
      while (before != after && part->parent != Circuit::kNone) {
        std::uint32_t& count = position.counts[slots_[part->parent]];
        part = &circuit_.parts[part->parent];
        before = part->gate_holds(count);
        count = after ? count + 1 : count - 1;
        after = part->gate_holds(count);
      }
      if (before != after) turned(part->formula, after);
    }
    position.cell[axis] = value;
  }

  // Tells what move() would, and leaves the position as it was.
  template <class Turned>
  void try_move(Position& position, std::uint32_t axis, std::uint32_t value, Turned turned) const {
    const std::uint32_t old = position.cell[axis];
    move(position, axis, value, turned);
    if (gates_ != 0) move(position, axis, old, [](std::uint32_t, bool) {});
    position.cell[axis] = old;
  }

 private:
  const Circuit& circuit_;
  // By axis.
  std::vector<std::vector<std::uint32_t>> leaves_;
  // By part, for a gate: its place in Position::counts.
  std::vector<std::uint32_t> slots_;
  std::uint32_t gates_ = 0;
};

}  // namespace fb
