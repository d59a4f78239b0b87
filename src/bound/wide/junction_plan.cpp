#include "bound/wide/junction_plan.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace fb {
namespace {

using Axes = std::vector<std::uint32_t>;

constexpr std::size_t kWidest = 40;

// An axis and its neighbours when it is eliminated.
struct Eliminated {
  std::uint32_t axis;
  Axes neighbours;
};

class LeastFill {
 public:
  explicit LeastFill(std::size_t axes) : neighbours_(axes), scores_(axes), present_(axes) {}

  void tie(const Axes& axes) {
    for (const std::uint32_t a : axes) {
      present_[a] = true;
      neighbours_[a].insert(axes.begin(), axes.end());
      neighbours_[a].erase(a);
    }
  }

  std::optional<std::vector<Eliminated>> order(Budget& budget) && {
    for (std::uint32_t axis = 0; axis < present_.size(); ++axis) {
      if (present_[axis]) rescore(axis, budget);
    }
    std::vector<Eliminated> order;
    while (!queue_.empty()) {
      const std::uint32_t axis = std::get<2>(queue_.extract(queue_.begin()).value());
      if (neighbours_[axis].size() > kWidest || budget.spent()) return std::nullopt;
      Axes rest(neighbours_[axis].begin(), neighbours_[axis].end());
      std::ranges::sort(rest);
      for (const std::uint32_t other : rest) neighbours_[other].erase(axis);
      tie(rest);
      for (const std::uint32_t other : rest) rescore(other, budget);
      order.push_back({axis, std::move(rest)});
    }
    return order;
  }

 private:
  using Score = std::tuple<std::size_t, std::size_t, std::uint32_t>;

  void rescore(std::uint32_t axis, Budget& budget) {
    const auto& around = neighbours_[axis];
    std::size_t fill = around.size() > kWidest ? SIZE_MAX : 0;
    for (auto a = around.begin(); a != around.end() && around.size() <= kWidest; ++a) {
      fill += static_cast<std::size_t>(
          std::count_if(around.begin(), a, [&](std::uint32_t b) { return !neighbours_[*a].contains(b); }));
      budget.charge(4 * around.size());
    }
    if (std::get<2>(scores_[axis]) == axis) queue_.erase(scores_[axis]);
    queue_.insert(scores_[axis] = {fill, around.size(), axis});
    budget.charge(200);
  }

  std::vector<ankerl::unordered_dense::set<std::uint32_t>> neighbours_;
  std::vector<Score> scores_;
  std::vector<bool> present_;
  std::set<Score> queue_;
};

class Planner {
 public:
  explicit Planner(const Circuit& circuit) : circuit_(circuit) {}

  // A node takes at most two children, so more are joined in a chain first. Nothing if too many gates are
  // open.
  std::optional<std::uint32_t> add(Axes children, JunctionPlan::Node node) {
    for (; children.size() > 2; children.pop_back()) {
      JunctionPlan::Node join{{children[0], children.back()}};
      std::ranges::set_union(passed_up(children[0]), passed_up(children.back()),
                             std::back_inserter(join.bag));
      if (!finish(std::move(join))) return std::nullopt;
      children[0] = last();
    }
    std::ranges::copy(children, node.children.begin());
    return finish(std::move(node)) ? std::optional(last()) : std::nullopt;
  }

  JunctionPlan take() && { return std::move(plan_); }

 private:
  [[nodiscard]] std::uint32_t last() const { return static_cast<std::uint32_t>(plan_.nodes.size() - 1); }

  [[nodiscard]] Axes passed_up(std::uint32_t node) const {
    Axes axes = plan_.nodes[node].bag;
    std::erase(axes, plan_.nodes[node].eliminated);
    return axes;
  }

  bool finish(JunctionPlan::Node node) {
    double states = 1;
    for (const std::uint32_t axis : node.bag) states *= circuit_.axis_size(axis);
    // An inner gate has a larger number than its parent.
    std::map<std::uint32_t, std::uint32_t, std::greater<>> seen;
    for (const std::uint32_t child : node.children) {
      if (child == Circuit::kNone) continue;
      for (const auto [gate, operands] : plan_.nodes[child].tallies) {
        const Formula::Node& op = circuit_.parts[gate].gate;
        if (operands == op.arity) continue;
        seen[gate] += operands;
        states *= 1 + std::min({operands, tally_limit(op), op.arity - operands + 2});
      }
    }
    for (const std::uint32_t leaf : node.leaves) {
      if (circuit_.parts[leaf].parent != Circuit::kNone) ++seen[circuit_.parts[leaf].parent];
    }
    std::size_t open = 0;
    for (const auto& [gate, operands] : seen) {
      const Circuit::Part& part = circuit_.parts[gate];
      node.tallies.push_back({gate, operands});
      if (operands < part.gate.arity) ++open;
      if (operands == part.gate.arity && part.parent != Circuit::kNone) ++seen[part.parent];
    }
    plan_.states += states;
    plan_.nodes.push_back(std::move(node));
    return open <= kWidest;
  }

  const Circuit& circuit_;
  JunctionPlan plan_;
};

}  // namespace

std::uint32_t tally_limit(const Formula::Node& gate) {
  return gate.op == Op::at_least ? gate.number : gate.op == Op::exactly ? gate.number + 1 : 1;
}

std::optional<JunctionPlan> plan_junction_tree(const Circuit& circuit, const std::vector<bool>& wanted,
                                               Budget& budget) {
  LeastFill graph(circuit.grid.axes.size());
  for (const Circuit::Part& part : circuit.parts) {
    if (wanted[part.formula]) graph.tie(part.axes);
  }
  budget.charge(600 * circuit.parts.size());
  const std::optional<std::vector<Eliminated>> order = std::move(graph).order(budget);
  if (!order) return std::nullopt;

  // Whatever has several axes belongs to the one that is eliminated first; with none, to the root.
  std::vector<std::size_t> turn(circuit.grid.axes.size());
  for (std::size_t k = 0; k < order->size(); ++k) turn[(*order)[k].axis] = k;
  const auto home = [&](const Axes& axes) {
    std::size_t first = order->size();
    for (const std::uint32_t axis : axes) first = std::min(first, turn[axis]);
    return first;
  };
  std::vector<Axes> leaves(order->size() + 1);
  std::vector<Axes> children(order->size() + 1);
  for (std::uint32_t p = 0; p < circuit.parts.size(); ++p) {
    if (wanted[circuit.parts[p].formula] && circuit.parts[p].is_leaf())
      leaves[home(circuit.parts[p].axes)].push_back(p);
  }
  Planner planner(circuit);
  for (std::size_t k = 0; k < order->size(); ++k) {
    const auto& [axis, neighbours] = (*order)[k];
    JunctionPlan::Node node{.bag = neighbours, .eliminated = axis, .leaves = std::move(leaves[k])};
    node.bag.insert(std::ranges::lower_bound(node.bag, axis), axis);
    // The top of one component takes in the last as a child, which saves a node that would only join them.
    if (neighbours.empty() && !children.back().empty())
      children[k].push_back(std::exchange(children.back(), {})[0]);
    const std::optional<std::uint32_t> added = planner.add(children[k], std::move(node));
    if (!added) return std::nullopt;
    children[home(neighbours)].push_back(*added);
  }
  if (!planner.add(children.back(), {.leaves = std::move(leaves.back())})) return std::nullopt;
  return std::move(planner).take();
}

}  // namespace fb
