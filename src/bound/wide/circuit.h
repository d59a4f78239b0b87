#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bound/engine.h"
#include "model/grid.h"

namespace fb {

// A cell of a CellGrid: for each axis, the place of its value among the axis's values.
using GridCell = std::vector<std::uint32_t>;

// A problem's formulae, cut into leaves that are small enough for a truth table, and gates over them. This
// is how the wide engines see a formula, however long it is.
struct Circuit {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // Moves a leaf's place in its table when the axis has this value.
  struct Input {
    std::uint32_t axis;
    std::uint32_t value;
    std::int32_t offset;
  };

  struct Part {
    // Its number among Problem::formulae(targets). With no parent, it is all of that formula.
    std::uint32_t formula = 0;
    std::uint32_t parent = kNone;
    bool negated = false;
    // A gate's operator. A leaf has a table instead.
    Formula::Node gate{};
    std::vector<bool> table{};
    std::int32_t start = 0;
    std::vector<Input> inputs{};
    std::vector<std::uint32_t> axes{};

    [[nodiscard]] bool is_leaf() const { return !table.empty(); }
    // `value_of` gives an axis's value.
    template <class ValueOf>
    [[nodiscard]] bool leaf_holds(ValueOf value_of) const {
      std::int32_t place = start;
      for (const Input& input : inputs) place += value_of(input.axis) == input.value ? input.offset : 0;
      return table[static_cast<std::size_t>(place)] != negated;
    }
    [[nodiscard]] bool gate_holds(std::uint32_t true_operands) const {
      return gate.holds(true_operands) != negated;
    }
  };

  // A formula on at most `leaf_attributes` attributes is a leaf, and so is one that repeats a few.
  Circuit(const Problem& problem, const Targets& targets, std::size_t leaf_attributes);

  [[nodiscard]] std::uint32_t axis_size(std::size_t axis) const {
    return static_cast<std::uint32_t>(grid.axes[axis].values.size());
  }
  // Between cells of the grid and cells in the attributes' own values.
  [[nodiscard]] GridCell cell_of(const Cells& cells, std::size_t index) const;
  [[nodiscard]] Population no_rows() const;
  void add_rows(Population& population, const GridCell& cell, Rational weight) const;

  CellGrid grid;
  // A gate comes before its operands.
  std::vector<Part> parts;
  // By formula: no row may meet it.
  std::vector<bool> forbidden;
  std::vector<const Constraint*> forbidding;
  // By constraint of the problem, the number of its first formula; and last, that of the first target.
  std::vector<std::uint32_t> first_formula;
};

}  // namespace fb
