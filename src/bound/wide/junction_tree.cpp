#include "bound/wide/junction_tree.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace fb {
namespace {

using Word = std::uint64_t;

// A message is one word. An axis or a tally has the same bits of it all through the tree.
struct Field {
  int shift = -1;
  Word ones = 0;

  [[nodiscard]] Word mask() const { return ones << shift; }
  [[nodiscard]] std::uint32_t read(Word word) const {
    return static_cast<std::uint32_t>(word >> shift & ones);
  }
  [[nodiscard]] Word write(std::uint32_t value) const { return Word{value} << shift; }
};

class TreeBuilder {
 public:
  TreeBuilder(const Circuit& circuit, const JunctionPlan& plan, std::size_t most_states, bool keep_bags,
              Budget& budget)
      : circuit_(circuit),
        plan_(plan),
        room_(most_states),
        keep_bags_(keep_bags),
        budget_(budget),
        axis_fields_(circuit.grid.axes.size()),
        gate_fields_(circuit.parts.size()),
        counts_(circuit.parts.size()),
        messages_(plan.nodes.size()) {}

  std::optional<JunctionTree> build() && {
    if (!std::ranges::all_of(plan_.nodes | std::views::reverse,
                             [&](const auto& node) { return place_fields(node); }))
      return std::nullopt;
    for (std::size_t n = 0; n < plan_.nodes.size(); ++n) {
      if (!build_node(n)) return std::nullopt;
    }
    return std::move(tree_);
  }

 private:
  [[nodiscard]] bool is_open(JunctionPlan::Tally tally) const {
    return tally.operands_seen < circuit_.parts[tally.gate].gate.arity;
  }

  [[nodiscard]] std::vector<std::uint32_t> open_gates(std::uint32_t node) const {
    std::vector<std::uint32_t> gates;
    for (const JunctionPlan::Tally tally :
         node == Circuit::kNone ? std::vector<JunctionPlan::Tally>() : plan_.nodes[node].tallies) {
      if (is_open(tally)) gates.push_back(tally.gate);
    }
    return gates;
  }

  // From the root down, so that what a node shares with its parent is placed already.
  bool place_fields(const JunctionPlan::Node& node) {
    std::vector<std::pair<Field*, std::uint32_t>> wanted;
    for (const std::uint32_t axis : node.bag)
      wanted.emplace_back(&axis_fields_[axis], circuit_.axis_size(axis) - 1);
    for (const std::uint32_t child : node.children) {
      for (const std::uint32_t gate : open_gates(child))
        wanted.emplace_back(&gate_fields_[gate], tally_limit(circuit_.parts[gate].gate));
    }
    Word taken = 0;
    for (const auto& [field, largest] : wanted) taken |= field->shift < 0 ? 0 : field->mask();
    for (const JunctionPlan::Tally tally : node.tallies)
      taken |= is_open(tally) ? gate_fields_[tally.gate].mask() : 0;
    for (const auto& [field, largest] : wanted) {
      if (field->shift >= 0) continue;
      const int width = static_cast<int>(std::bit_width(largest));
      *field = {0, (Word{1} << width) - 1};
      while (field->shift + width < 64 && (field->mask() & taken) != 0) ++field->shift;
      if ((field->mask() & taken) != 0) return false;
      taken |= field->mask();
    }
    return true;
  }

  [[nodiscard]] Word axes_passed_up(std::uint32_t node) const {
    Word mask = 0;
    if (node == Circuit::kNone) return mask;
    for (const std::uint32_t axis : plan_.nodes[node].bag)
      mask |= axis == plan_.nodes[node].eliminated ? 0 : axis_fields_[axis].mask();
    return mask;
  }

  // Every way to give values to the axes of the bag that are outside `given`.
  [[nodiscard]] std::optional<std::vector<Word>> new_values(const JunctionPlan::Node& node,
                                                            Word given) const {
    std::vector<Word> words{0};
    for (const std::uint32_t axis : node.bag) {
      if ((axis_fields_[axis].mask() & given) != 0) continue;
      const std::size_t before = words.size();
      if (before * circuit_.axis_size(axis) > 4 * room_) return std::nullopt;
      for (std::uint32_t value = 1; value < circuit_.axis_size(axis); ++value) {
        for (std::size_t k = 0; k < before; ++k) words.push_back(words[k] | axis_fields_[axis].write(value));
      }
    }
    return words;
  }

  bool build_node(std::size_t n) {
    const JunctionPlan::Node& node = plan_.nodes[n];
    const std::array axes{axes_passed_up(node.children[0]), axes_passed_up(node.children[1])};
    const auto take = [&](std::uint32_t child) {
      return child == Circuit::kNone ? std::vector<Word>{0} : std::move(messages_[child]);
    };
    const std::array received{take(node.children[0]), take(node.children[1])};
    const std::optional<std::vector<Word>> fresh = new_values(node, axes[0] | axes[1]);
    if (!fresh) return false;
    begin_node(n);

    const Word shared = axes[0] & axes[1];
    std::vector<std::pair<Word, std::uint32_t>> right;
    for (std::uint32_t k = 0; k < received[1].size(); ++k) right.emplace_back(received[1][k] & shared, k);
    std::ranges::sort(right);
    std::size_t tried = 0;
    for (std::uint32_t left = 0; left < received[0].size(); ++left) {
      for (const auto& match : std::ranges::equal_range(right, received[0][left] & shared, {},
                                                        [](const auto& entry) { return entry.first; })) {
        const std::array words{received[0][left], received[1][match.second]};
        for (const Word values : *fresh)
          try_state(node, {left, match.second}, words, (words[0] & axes[0]) | (words[1] & axes[1]) | values);
        tried += fresh->size();
        budget_.charge(fresh->size() * (40 + 8 * (node.leaves.size() + node.tallies.size())));
        if (tree_.nodes.back().states.size() > room_ || tried > 4 * room_ + 64 || budget_.left() <= 0)
          return false;
      }
      if (left % 1024 == 0 && budget_.spent()) return false;
    }
    room_ -= tree_.nodes.back().states.size();
    tree_.nodes.back().messages = sent_.size();
    messages_[n] = std::exchange(sent_, {}).extract();
    return true;
  }

  void begin_node(std::size_t n) {
    const JunctionPlan::Node& node = plan_.nodes[n];
    JunctionTree::Node& built = tree_.nodes.emplace_back(JunctionTree::Node{node.children, node.eliminated});
    gates_in_ = {open_gates(node.children[0]), open_gates(node.children[1])};
    passed_up_ = axes_passed_up(static_cast<std::uint32_t>(n));
    if (keep_bags_ && gates_in_[0].empty() && gates_in_[1].empty()) built.bag = node.bag;
    const auto add_holder = [&](std::uint32_t part) {
      if (circuit_.parts[part].parent == Circuit::kNone)
        built.holders.push_back({circuit_.parts[part].formula, {}});
    };
    std::ranges::for_each(node.leaves, add_holder);
    for (const JunctionPlan::Tally tally : node.tallies) {
      if (!is_open(tally)) add_holder(tally.gate);
    }
  }

  // The count that stands for all those which the operands still to come cannot tell apart.
  [[nodiscard]] std::uint32_t reduced_count(JunctionPlan::Tally tally) const {
    const Formula::Node& gate = circuit_.parts[tally.gate].gate;
    const std::uint32_t count = counts_[tally.gate];
    if (gate.op == Op::parity) return count % 2;
    return count + (gate.arity - tally.operands_seen) < gate.number ? 0 : std::min(count, tally_limit(gate));
  }

  void try_state(const JunctionPlan::Node& node, std::array<std::uint32_t, 2> received,
                 std::array<Word, 2> words, Word values) {
    for (const JunctionPlan::Tally tally : node.tallies) counts_[tally.gate] = 0;
    for (const std::size_t side : {0U, 1U}) {
      for (const std::uint32_t gate : gates_in_.at(side))
        counts_[gate] += gate_fields_[gate].read(words.at(side));
    }
    holding_.clear();
    std::uint32_t holder = 0;
    bool forbidden = false;
    const auto decide = [&](const Circuit::Part& part, bool holds) {
      if (part.parent != Circuit::kNone) {
        counts_[part.parent] += holds != (circuit_.parts[part.parent].gate.op == Op::all) ? 1 : 0;
        return;
      }
      if (holds) holding_.push_back(holder);
      forbidden = forbidden || (holds && circuit_.forbidden[part.formula]);
      ++holder;
    };
    const auto value_of = [&](std::uint32_t axis) { return axis_fields_[axis].read(values); };
    for (const std::uint32_t leaf : node.leaves)
      decide(circuit_.parts[leaf], circuit_.parts[leaf].leaf_holds(value_of));
    Word message = values & passed_up_;
    for (const JunctionPlan::Tally tally : node.tallies) {
      const Circuit::Part& part = circuit_.parts[tally.gate];
      const std::uint32_t count = reduced_count(tally);
      if (is_open(tally)) {
        message |= gate_fields_[tally.gate].write(count);
      } else {
        decide(part, part.gate_holds(part.gate.op == Op::all ? part.gate.arity - count : count));
      }
    }
    if (forbidden) return;
    JunctionTree::Node& built = tree_.nodes.back();
    for (const std::uint32_t k : holding_)
      built.holders[k].second.push_back(static_cast<std::uint32_t>(built.states.size()));
    const auto place = sent_.insert(message).first;
    built.states.push_back({received, static_cast<std::uint32_t>(place - sent_.begin()),
                            node.eliminated == Circuit::kNone ? 0 : value_of(node.eliminated)});
    if (built.bag) std::ranges::transform(node.bag, std::back_inserter(built.bag_values), value_of);
  }

  const Circuit& circuit_;
  const JunctionPlan& plan_;
  std::size_t room_;
  bool keep_bags_;
  Budget& budget_;
  std::vector<Field> axis_fields_;
  std::vector<Field> gate_fields_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::vector<Word>> messages_;
  JunctionTree tree_;
  // For the node being built.
  std::array<std::vector<std::uint32_t>, 2> gates_in_;
  Word passed_up_ = 0;
  ankerl::unordered_dense::set<Word> sent_;
  std::vector<std::uint32_t> holding_;
};

}  // namespace

std::optional<JunctionTree> build_junction_tree(const Circuit& circuit, const JunctionPlan& plan,
                                                std::size_t most_states, bool keep_bags, Budget& budget) {
  // Forbidden states are never listed, so with them the plan's figure may be far too high.
  const double allowance = circuit.forbidding.empty() ? 2 : 64;
  if (plan.states > allowance * static_cast<double>(most_states)) return std::nullopt;
  return TreeBuilder(circuit, plan, most_states, keep_bags, budget).build();
}

std::optional<CheapestCell> cheapest_cell(const Circuit& circuit, const JunctionTree& tree,
                                          std::span<const Integer> weights, Budget& budget) {
  // By node and message: the least cost of the subtree, and the state that gives it.
  std::vector<std::vector<Integer>> least(tree.nodes.size());
  std::vector<std::vector<std::uint32_t>> chosen(tree.nodes.size());
  std::vector<Integer> costs;
  for (std::size_t n = 0; n < tree.nodes.size(); ++n) {
    const JunctionTree::Node& node = tree.nodes[n];
    budget.charge(100 + 12 * node.states.size());
    costs.assign(node.states.size(), 0);
    for (const auto& [formula, states] : node.holders) {
      if (weights[formula].is_zero()) continue;
      for (const std::uint32_t state : states) costs[state] += weights[formula];
    }
    for (const std::size_t side : {0U, 1U}) {
      if (node.children.at(side) == Circuit::kNone) continue;
      const std::vector<Integer> below = std::move(least[node.children.at(side)]);
      for (std::size_t s = 0; s < costs.size(); ++s) costs[s] += below[node.states[s].received.at(side)];
    }
    least[n].resize(node.messages);
    chosen[n].assign(node.messages, Circuit::kNone);
    for (std::uint32_t s = 0; s < costs.size(); ++s) {
      const std::uint32_t sent = node.states[s].sent;
      if (chosen[n][sent] != Circuit::kNone && least[n][sent] <= costs[s]) continue;
      least[n][sent] = std::move(costs[s]);
      chosen[n][sent] = s;
    }
  }
  if (least.back().empty()) return std::nullopt;
  CheapestCell cheapest{least.back()[0], GridCell(circuit.grid.axes.size())};
  std::vector<std::uint32_t> message(tree.nodes.size());
  for (std::size_t n = tree.nodes.size(); n-- > 0;) {
    const JunctionTree::Node& node = tree.nodes[n];
    const JunctionTree::State& state = node.states[chosen[n][message[n]]];
    if (node.eliminated != Circuit::kNone) cheapest.cell[node.eliminated] = state.value;
    for (const std::size_t side : {0U, 1U}) {
      if (node.children.at(side) != Circuit::kNone) message[node.children.at(side)] = state.received.at(side);
    }
  }
  return cheapest;
}

}  // namespace fb
