#include "bound/wide/junction_space.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/errors.h"
#include "bound/wide/junction_tree.h"

namespace fb {
namespace {

// Rows that agree on a whole subtree: a value, and a run of each child that it goes on with.
struct RowRun {
  std::uint32_t axis;
  std::uint32_t value;
  std::array<std::uint32_t, 2> below;
};

struct Junction {
  Circuit circuit;
  JunctionTree tree{};
  std::vector<std::uint32_t> first_column{0};

  [[nodiscard]] std::optional<Formula> describe(std::size_t column) const {
    const auto n =
        static_cast<std::size_t>(std::ranges::upper_bound(first_column, column) - first_column.begin()) - 1;
    const JunctionTree::Node& node = tree.nodes[n];
    if (!node.bag) return std::nullopt;
    std::vector<Formula> parts;
    for (std::size_t k = 0; k < node.bag->size(); ++k) {
      const CellGrid::Axis& axis = circuit.grid.axes[(*node.bag)[k]];
      parts.push_back(
          axis.describe(axis.values[node.bag_values[(column - first_column[n]) * node.bag->size() + k]]));
    }
    return Formula::combine(Formula::Op::all, parts);
  }

  // Each state takes its rows from those that its children sent under the same messages.
  [[nodiscard]] Population assemble(const Fractions& x) const {
    using Supply = std::vector<std::pair<std::uint32_t, Integer>>;
    std::vector<RowRun> runs;
    std::vector<std::vector<Supply>> supplies(tree.nodes.size());
    for (std::size_t n = 0; n < tree.nodes.size(); ++n) {
      const JunctionTree::Node& node = tree.nodes[n];
      supplies[n].resize(node.messages);
      for (std::size_t s = 0; s < node.states.size(); ++s) {
        const JunctionTree::State& state = node.states[s];
        for (Integer wanted = x.numerators[first_column[n] + s]; wanted.sign() > 0;) {
          RowRun run{node.eliminated, state.value, {Circuit::kNone, Circuit::kNone}};
          std::vector<Supply*> sources;
          Integer taken = wanted;
          for (std::size_t side = 0; side < 2 && node.children.at(side) != Circuit::kNone; ++side) {
            Supply* source = sources.emplace_back(&supplies[node.children.at(side)][state.received.at(side)]);
            ensure(!source->empty(), "the tables of a junction tree agree");
            run.below.at(side) = source->back().first;
            taken = std::min(taken, source->back().second);
          }
          for (Supply* source : sources) {
            source->back().second -= taken;
            if (source->back().second.is_zero()) source->pop_back();
          }
          wanted -= taken;
          supplies[n][state.sent].emplace_back(runs.size(), std::move(taken));
          runs.push_back(run);
        }
      }
    }
    Population population = circuit.no_rows();
    for (const Supply& supply : supplies.back()) {
      for (const auto& [run, weight] : supply)
        circuit.add_rows(population, cell_of(runs, run), Rational(weight, x.denominator));
    }
    return population;
  }

  [[nodiscard]] GridCell cell_of(const std::vector<RowRun>& runs, std::uint32_t top) const {
    GridCell cell(circuit.grid.axes.size());
    for (std::vector<std::uint32_t> pending{top}; !pending.empty();) {
      const RowRun& run = runs[pending.back()];
      pending.pop_back();
      if (run.axis != Circuit::kNone) cell[run.axis] = run.value;
      std::ranges::copy_if(run.below, std::back_inserter(pending),
                           [](std::uint32_t below) { return below != Circuit::kNone; });
    }
    return cell;
  }
};

CellSpace space_of(const std::shared_ptr<Junction>& junction) {
  const std::vector<JunctionTree::Node>& nodes = junction->tree.nodes;
  std::vector<std::uint32_t>& first = junction->first_column;
  for (const JunctionTree::Node& node : nodes)
    first.push_back(first.back() + static_cast<std::uint32_t>(node.states.size()));
  CellSpace space;
  space.group_starts = first;
  space.forbidding = junction->circuit.forbidding;
  std::vector<std::size_t> first_link;
  std::vector<std::vector<std::uint32_t>> holders(junction->circuit.forbidden.size());
  for (std::size_t n = 0; n < nodes.size(); ++n) {
    first_link.push_back(space.links.size());
    const bool root = n + 1 == nodes.size();
    if (!root) space.links.resize(space.links.size() + nodes[n].messages);
    for (std::uint32_t s = 0; s < nodes[n].states.size(); ++s) {
      const JunctionTree::State& state = nodes[n].states[s];
      if (!root) space.links[first_link[n] + state.sent].left.push_back(first[n] + s);
      for (std::size_t side = 0; side < 2 && nodes[n].children.at(side) != Circuit::kNone; ++side) {
        space.links[first_link[nodes[n].children.at(side)] + state.received.at(side)].right.push_back(
            first[n] + s);
      }
    }
    for (const auto& [formula, states] : nodes[n].holders) {
      for (const std::uint32_t s : states) holders[formula].push_back(first[n] + s);
    }
  }
  for (const std::vector<std::uint32_t>& columns : holders) {
    space.holders.append_range(columns);
    space.holder_starts.push_back(space.holders.size());
  }
  space.describe = [junction](std::size_t column) { return junction->describe(column); };
  space.assemble = [junction](const Fractions& x) { return junction->assemble(x); };
  return space;
}

}  // namespace

std::optional<CellSpace> junction_space(const Problem& problem, const Targets& targets,
                                        std::size_t most_states, Budget& budget) {
  // Many formulae of middling length are best as leaves, and a few as gates.
  std::shared_ptr<Junction> junction;
  std::optional<JunctionPlan> best;
  for (const std::size_t leaf_attributes : {std::size_t{3}, std::size_t{10}}) {
    Circuit circuit(problem, targets, leaf_attributes);
    budget.charge(1500 * circuit.parts.size());
    const bool gates = !std::ranges::all_of(circuit.parts, &Circuit::Part::is_leaf);
    std::optional<JunctionPlan> plan =
        plan_junction_tree(circuit, std::vector(circuit.forbidden.size(), true), budget);
    if (plan && (!best || plan->states < best->states)) {
      best = std::move(plan);
      junction = std::make_shared<Junction>(Junction{std::move(circuit)});
    }
    if (!gates) break;
  }
  std::optional<JunctionTree> tree =
      best ? build_junction_tree(junction->circuit, *best, most_states, true, budget) : std::nullopt;
  if (!tree) return std::nullopt;
  junction->tree = std::move(*tree);
  return space_of(junction);
}

}  // namespace fb
