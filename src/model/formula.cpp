#include "model/formula.h"

#include <numeric>

namespace fb {

bool Formula::Node::holds(std::uint32_t true_operands) const {
  switch (op) {
    case Op::negation: return true_operands == 0;
    case Op::all: return true_operands == arity;
    case Op::any: return true_operands != 0;
    case Op::parity: return true_operands % 2 == 1;
    case Op::at_least: return true_operands >= number;
    case Op::exactly: return true_operands == number;
    case Op::atom: break;
  }
  return false;
}

Formula Formula::combine(Op op, std::span<const Formula> operands, std::uint32_t number) {
  if (operands.size() == 1 && (op == Op::all || op == Op::any)) return operands[0];
  std::vector<Node> nodes;
  for (const Formula& operand : operands) nodes.append_range(operand.nodes_);
  nodes.push_back({op, static_cast<std::uint32_t>(operands.size()), number});
  return Formula(std::move(nodes));
}

Formula Formula::conjunction(std::span<const Atom> atoms, std::uint64_t absent) {
  std::vector<Node> nodes;
  nodes.reserve((absent == 0 ? 1 : 2) * atoms.size() + 1);
  for (const Atom& atom : atoms) {
    nodes.push_back({Op::atom, atom.attribute, atom.value});
    if ((absent & 1) != 0) nodes.push_back({Op::negation, 1});
    absent >>= 1;
  }
  if (atoms.size() != 1) nodes.push_back({Op::all, static_cast<std::uint32_t>(atoms.size())});
  return Formula(std::move(nodes));
}

bool Formula::holds(std::span<const std::uint32_t> cell) const {
  thread_local std::vector<std::uint32_t> stack;
  if (stack.size() < nodes_.size()) stack.resize(nodes_.size());
  std::uint32_t* top = stack.data();
  for (const Node& node : nodes_) {
    top -= node.operands();
    const bool value = node.op == Op::atom ? cell[node.atom().attribute] == node.atom().value
                                           : node.holds(std::accumulate(top, top + node.arity, 0U));
    *top++ = value ? 1 : 0;
  }
  return stack[0] != 0;
}

Formula operator!(Formula operand) {
  if (operand.nodes_.back().op == Formula::Op::negation) {
    operand.nodes_.pop_back();
  } else {
    operand.nodes_.push_back({Formula::Op::negation, 1});
  }
  return operand;
}

Formula operator&(const Formula& a, const Formula& b) {
  if (a.is_true()) return b;
  if (b.is_true()) return a;
  std::vector<Formula::Node> nodes;
  std::uint32_t arity = 0;
  for (const Formula* side : {&a, &b}) {
    const bool flatten = side->nodes_.back().op == Formula::Op::all;
    nodes.insert(nodes.end(), side->nodes_.begin(), side->nodes_.end() - (flatten ? 1 : 0));
    arity += flatten ? side->nodes_.back().arity : 1;
  }
  nodes.push_back({Formula::Op::all, arity});
  return Formula(std::move(nodes));
}

Rational step_of(const LinearForm& form) {
  if (form.size() == 1 && !form[0].coefficient.is_zero()) return form[0].coefficient.abs();
  Integer numerator;
  Integer denominator = 1;
  for (const Term& term : form) {
    numerator = gcd(numerator, term.coefficient.numerator());
    denominator = lcm(denominator, term.coefficient.denominator());
  }
  return numerator.is_zero() ? Rational(1) : Rational(numerator, denominator);
}

}  // namespace fb
