#include "bound/wide/circuit.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <utility>

#include "model/truth_table.h"

namespace fb {
namespace {

constexpr std::size_t kMostLeafAttributes = 16;
constexpr double kMostLeafCells = 1 << 16;

// What a node of a formula is the top of.
struct Subformula {
  std::size_t first_node;
  std::size_t atoms = 0;
  // More than kMostLeafAttributes stands for any larger number.
  std::size_t attributes = 0;
};

std::vector<Subformula> measure(const Formula& formula) {
  std::vector<Subformula> measured;
  std::vector<std::pair<std::size_t, std::vector<std::uint32_t>>> stack;
  for (const Formula::Node& node : formula.nodes()) {
    Subformula own{measured.size(), node.op == Op::atom ? 1U : 0U};
    std::vector<std::uint32_t> attributes;
    if (node.op == Op::atom) attributes.push_back(node.atom().attribute);
    for (std::uint32_t k = 0; k < node.operands(); ++k, stack.pop_back()) {
      const auto& [operand, more] = stack.back();
      own.first_node = measured[operand].first_node;
      own.atoms += measured[operand].atoms;
      std::vector<std::uint32_t> both;
      std::ranges::set_union(attributes, more, std::back_inserter(both));
      both.resize(std::min(both.size(), kMostLeafAttributes + 1));
      attributes = std::move(both);
    }
    own.attributes = attributes.size();
    stack.emplace_back(measured.size(), std::move(attributes));
    measured.push_back(own);
  }
  return measured;
}

std::uint32_t place_in(const CellGrid::Axis& axis, std::uint32_t value) {
  return static_cast<std::uint32_t>(std::ranges::lower_bound(axis.values, value) - axis.values.begin());
}

bool tabulate_leaf(const Formula& formula, const Schema& schema, const CellGrid& whole, Circuit::Part& leaf) {
  const Formula* only = &formula;
  const CellGrid own = CellGrid::spanning(schema, {&only, 1});
  if (own.axes.size() > 1 && own.size() > kMostLeafCells) return false;
  leaf.table.resize(static_cast<std::size_t>(own.size()));
  TruthTables(own).for_each_cell(formula, [&](std::uint32_t cell) { leaf.table[cell] = true; });
  std::int32_t stride = 1;
  for (const CellGrid::Axis& axis : own.axes) {
    const auto number = static_cast<std::uint32_t>(whole.axis_of(axis.attribute));
    const std::int32_t otherwise =
        static_cast<std::int32_t>(axis.stand_in ? place_in(axis, *axis.stand_in) : 0);
    leaf.axes.push_back(number);
    leaf.start += otherwise * stride;
    for (const std::uint32_t value : axis.values) {
      const std::int32_t offset = (static_cast<std::int32_t>(place_in(axis, value)) - otherwise) * stride;
      if (offset != 0) leaf.inputs.push_back({number, place_in(whole.axes[number], value), offset});
    }
    stride *= static_cast<std::int32_t>(axis.values.size());
  }
  return true;
}

void add_parts(Circuit& circuit, const Formula& formula, std::uint32_t number, const Schema& schema,
               std::size_t leaf_attributes) {
  const std::span<const Formula::Node> nodes = formula.nodes();
  const std::vector<Subformula> measured = measure(formula);
  std::vector<std::pair<std::size_t, std::uint32_t>> pending{{nodes.size() - 1, Circuit::kNone}};
  while (!pending.empty()) {
    auto [top, parent] = pending.back();
    pending.pop_back();
    Circuit::Part& part = circuit.parts.emplace_back(Circuit::Part{number, parent});
    for (; nodes[top].op == Op::negation; --top) part.negated = !part.negated;
    const auto [first, atoms, attributes] = measured[top];
    if (attributes <= leaf_attributes || (attributes <= kMostLeafAttributes && atoms > 2 * attributes)) {
      const auto own = nodes.subspan(first, top + 1 - first);
      if (tabulate_leaf(Formula(std::ranges::to<std::vector>(own)), schema, circuit.grid, part)) continue;
    }
    part.gate = nodes[top];
    for (std::size_t end = top; end > first; end = measured[end - 1].first_node)
      pending.emplace_back(end - 1, circuit.parts.size() - 1);
  }
}

}  // namespace

Circuit::Circuit(const Problem& problem, const Targets& targets, std::size_t leaf_attributes) {
  const std::vector<const Formula*> formulae = problem.formulae(targets.formulae);
  grid = CellGrid::spanning(problem.schema(), formulae);
  for (std::uint32_t f = 0; f < formulae.size(); ++f)
    add_parts(*this, *formulae[f], f, problem.schema(), leaf_attributes);
  for (const Constraint* constraint : problem.constraints()) {
    first_formula.push_back(static_cast<std::uint32_t>(forbidden.size()));
    forbidden.insert(forbidden.end(), constraint->form.size(), constraint->forbids());
    if (constraint->forbids()) forbidding.push_back(constraint);
  }
  first_formula.push_back(static_cast<std::uint32_t>(forbidden.size()));
  forbidden.resize(formulae.size());
}

GridCell Circuit::cell_of(const Cells& cells, std::size_t index) const {
  GridCell cell(grid.axes.size());
  for (std::size_t k = 0; k < cells.attributes.size(); ++k) {
    const std::size_t number = grid.axis_of(cells.attributes[k]);
    if (number == cell.size() || grid.axes[number].attribute != cells.attributes[k]) continue;
    const CellGrid::Axis& axis = grid.axes[number];
    const bool listed = std::ranges::binary_search(axis.values, cells[index][k]);
    cell[number] = place_in(axis, listed ? cells[index][k] : axis.stand_in.value_or(axis.values[0]));
  }
  return cell;
}

Population Circuit::no_rows() const { return {grid.cells({}), {}}; }

void Circuit::add_rows(Population& population, const GridCell& cell, Rational weight) const {
  GridCell values(cell.size());
  for (std::size_t axis = 0; axis < cell.size(); ++axis) values[axis] = grid.axes[axis].values[cell[axis]];
  population.cells.add(values);
  population.weights.push_back(std::move(weight));
}

}  // namespace fb
