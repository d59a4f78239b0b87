#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/rational.h"
#include "model/schema.h"

namespace fb {

// A Boolean formula as a flat list of nodes, operands before their operator, so that nothing that walks
// it needs to recurse.
class Formula {
 public:
  enum class Op : std::uint8_t {
    atom,
    negation,
    all,       // with no operands: true
    any,       // with no operands: false
    parity,    // an odd number of the operands hold
    at_least,  // `number` or more of the operands hold
    exactly,
  };

  struct Node {
    Op op = Op::all;
    // How many operands it takes. For an atom, the attribute.
    std::uint32_t arity = 0;
    // The k of at_least and exactly. For an atom, the value.
    std::uint32_t number = 0;

    [[nodiscard]] Atom atom() const { return {arity, number}; }
    [[nodiscard]] std::uint32_t operands() const { return op == Op::atom ? 0 : arity; }
    // Whether this operator is true when `true_operands` of its operands are.
    [[nodiscard]] bool holds(std::uint32_t true_operands) const;
    friend auto operator<=>(const Node&, const Node&) = default;
  };

  // True.
  Formula() : nodes_(1) {}
  explicit Formula(Atom atom) : nodes_{{Op::atom, atom.attribute, atom.value}} {}
  explicit Formula(std::vector<Node> nodes) : nodes_(std::move(nodes)) {}

  static Formula combine(Op op, std::span<const Formula> operands, std::uint32_t number = 0);
  // The atoms whose bit is set in `absent` are negated.
  static Formula conjunction(std::span<const Atom> atoms, std::uint64_t absent = 0);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] bool is_true() const { return nodes_.size() == 1 && nodes_[0] == Node{}; }
  [[nodiscard]] bool is_atom() const { return nodes_.size() == 1 && nodes_[0].op == Op::atom; }
  // `cell` gives each attribute's value.
  [[nodiscard]] bool holds(std::span<const std::uint32_t> cell) const;

  template <class Visit>
  void for_each_atom(Visit visit) const {
    for (const Node& node : nodes_) {
      if (node.op == Op::atom) visit(node.atom());
    }
  }
  template <class Map>
  void map_atoms(Map map) {
    for (Node& node : nodes_) {
      if (node.op != Op::atom) continue;
      const Atom atom = map(node.atom());
      node = {Op::atom, atom.attribute, atom.value};
    }
  }

  friend Formula operator!(Formula operand);
  friend Formula operator&(const Formula& a, const Formula& b);
  friend auto operator<=>(const Formula&, const Formula&) = default;

 private:
  std::vector<Node> nodes_;
};

using Op = Formula::Op;

struct Term {
  Rational coefficient = 1;
  Formula formula;

  friend bool operator==(const Term&, const Term&) = default;
};

// The sum of each coefficient times the support of its formula.
using LinearForm = std::vector<Term>;

// The largest number that every coefficient is a whole multiple of, and so every value in whole rows too.
Rational step_of(const LinearForm& form);

// What a query asks for or a fact speaks of: the support of a formula, a linear combination of
// supports, or the rate of one formula among the rows that meet a condition.
struct Quantity {
  LinearForm terms;
  // If set, `terms` is the one formula before "given".
  std::optional<Formula> condition{};
  // Written with brackets, so it may be negative.
  bool linear = false;

  template <class Visit>
  void for_each_atom(Visit visit) const {
    for (const Term& term : terms) term.formula.for_each_atom(visit);
    if (condition) condition->for_each_atom(visit);
  }
  template <class Map>
  void map_atoms(Map map) {
    for (Term& term : terms) term.formula.map_atoms(map);
    if (condition) condition->map_atoms(map);
  }
};

}  // namespace fb
