#include "bound/wide/clauses.h"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

namespace fb {

Clauses::Clauses(const Circuit& circuit, std::span<const Formula* const> formulae) : grid_(circuit.grid) {
  add({kTrue});
  for (std::size_t axis = 0; axis < grid_.axes.size(); ++axis) add_axis(circuit.axis_size(axis));
  for (const auto& [formula, forbidden] : std::views::zip(formulae, circuit.forbidden))
    by_formula_.push_back(encode(*formula, forbidden));
}

void Clauses::add(std::initializer_list<int> clause) {
  literals_.insert(literals_.end(), clause);
  literals_.push_back(0);
}

// By a ladder of "the value is at least j", which needs no clause for each pair of values.
void Clauses::add_axis(std::uint32_t size) {
  std::vector<int> values;
  for (int reached = kTrue; values.size() < size;) {
    const int beyond = values.size() + 1 < size ? ++variables_ : -kTrue;
    add({-beyond, reached});
    values.push_back(all_of({std::exchange(reached, beyond), -beyond}));
  }
  by_axis_.push_back(std::move(values));
}

int Clauses::all_of(std::vector<int> operands) {
  std::erase(operands, kTrue);
  if (std::ranges::contains(operands, -kTrue)) return -kTrue;
  if (operands.size() <= 1) return operands.empty() ? kTrue : operands[0];
  const int result = ++variables_;
  for (const int operand : operands) add({-result, operand});
  literals_.append_range(operands | std::views::transform(std::negate{}));
  add({result});
  return result;
}

int Clauses::any_of(std::vector<int> operands) {
  std::ranges::transform(operands, operands.begin(), std::negate{});
  return -all_of(std::move(operands));
}

int Clauses::differ(int a, int b) { return any_of({all_of({a, -b}), all_of({-a, b})}); }

std::vector<int> Clauses::count_up(std::span<const int> operands, std::uint32_t most) {
  std::vector<int> at_least(most + 1, -kTrue);
  at_least[0] = kTrue;
  for (const int operand : operands) {
    for (std::uint32_t j = most; j > 0; --j)
      at_least[j] = any_of({at_least[j], all_of({at_least[j - 1], operand})});
  }
  return at_least;
}

int Clauses::encode(const Formula::Node& node, std::vector<int> operands) {
  switch (node.op) {
    case Op::negation: return -operands[0];
    case Op::all: return all_of(std::move(operands));
    case Op::any: return any_of(std::move(operands));
    case Op::parity:
      return std::ranges::fold_left(operands, -kTrue, [&](int a, int b) { return differ(a, b); });
    case Op::at_least: return count_up(operands, node.number).back();
    case Op::exactly: {
      const std::vector<int> at_least = count_up(operands, node.number + 1);
      return all_of({at_least[node.number], -at_least.back()});
    }
    case Op::atom: break;
  }
  const std::size_t axis = grid_.axis_of(node.atom().attribute);
  const std::vector<std::uint32_t>& values = grid_.axes[axis].values;
  return by_axis_[axis][static_cast<std::size_t>(std::ranges::lower_bound(values, node.atom().value) -
                                                 values.begin())];
}

int Clauses::encode(const Formula& formula, bool forbidden) {
  std::vector<int> stack;
  for (const Formula::Node& node : formula.nodes()) {
    std::vector<int> operands(stack.end() - node.operands(), stack.end());
    stack.resize(stack.size() - operands.size());
    // A forbidden conjunction is a plain clause.
    if (forbidden && node.op == Op::all && &node == &formula.nodes().back()) {
      literals_.append_range(operands | std::views::transform(std::negate{}));
      add({});
      return -kTrue;
    }
    stack.push_back(encode(node, std::move(operands)));
  }
  if (forbidden) add({-stack[0]});
  return stack[0];
}

}  // namespace fb
