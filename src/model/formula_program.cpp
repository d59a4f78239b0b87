#include "model/formula_program.h"

#include <algorithm>
#include <bit>

namespace fb {
namespace {

using Op = Formula::Op;
using Word = FormulaProgram::Word;

bool counts(Op op) { return op == Op::at_least || op == Op::exactly; }

std::uint8_t digits_of(const Formula::Node& node) {
  return static_cast<std::uint8_t>(std::bit_width(std::max(node.arity, node.number)));
}

// The operator that takes a node, past any negations.
struct Use {
  const Formula::Node* parent = nullptr;
  bool first = true;
  bool negated = false;
};

std::vector<Use> uses_of(std::span<const Formula::Node> nodes) {
  std::vector<Use> uses(nodes.size());
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].op == Op::negation) {
      uses[open.back()].negated = !uses[open.back()].negated;
      continue;
    }
    for (std::uint32_t left = nodes[i].operands(); left > 0; --left) {
      uses[open.back()].parent = &nodes[i];
      uses[open.back()].first = left == 1;
      open.pop_back();
    }
    open.push_back(i);
  }
  return uses;
}

template <class Combine>
void fold(Word* __restrict into, const Word* __restrict from, std::size_t words, bool negated,
          Combine combine) {
  if (negated) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < words; ++i) into[i] = combine(into[i], ~from[i]);
  } else {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < words; ++i) into[i] = combine(into[i], from[i]);
  }
}

void add_to_tally(Word* tally, std::size_t digits, const Word* from, Word flip, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) {
    Word carry = from[i] ^ flip;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      Word& bits = tally[digit * words + i];
      bits ^= carry;
      carry &= ~bits;
    }
  }
}

// Leaves the answer in place of the lowest digit.
void compare_tally(Word* tally, std::size_t digits, std::uint64_t number, bool or_more, std::size_t words) {
  for (std::size_t i = 0; i < words; ++i) {
    Word holds = ~Word{0};
    for (std::size_t digit = 0; digit < digits; ++digit) {
      const Word bits = tally[digit * words + i];
      holds = (number >> digit & 1) != 0 ? holds & bits : or_more ? holds | bits : holds & ~bits;
    }
    tally[i] = holds;
  }
}

}  // namespace

FormulaProgram::FormulaProgram(const Formula& formula, const std::function<std::uint32_t(Atom)>& input_of) {
  const std::span<const Formula::Node> nodes = formula.nodes();
  const std::vector<Use> uses = uses_of(nodes);
  std::size_t depth = 0;
  const auto emit = [&](const Step& step, int growth) {
    steps_.push_back(step);
    depth += static_cast<std::size_t>(growth);
    depth_ = std::max(depth_, depth);
  };
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Formula::Node& node = nodes[i];
    if (node.op == Op::negation) continue;
    const bool atom = node.op == Op::atom;
    if (!atom && node.arity == 0) {
      emit({Action::constant, !node.holds(0)}, 1);
    } else if (counts(node.op)) {
      emit({node.op == Op::exactly ? Action::exactly : Action::at_least, false, digits_of(node), node.number},
           1 - digits_of(node));
    }

    const auto& [parent, first, negated] = uses[i];
    const std::uint32_t operand = atom ? input_of(node.atom()) : kTop;
    if (first) {
      if (atom || negated) emit({Action::push, negated, 0, operand}, atom ? 1 : 0);
      if (parent != nullptr && counts(parent->op))
        emit({Action::open_tally, false, digits_of(*parent)}, digits_of(*parent) - 1);
      continue;
    }
    const Action action = parent->op == Op::all      ? Action::meet
                          : parent->op == Op::any    ? Action::join
                          : parent->op == Op::parity ? Action::toggle
                                                     : Action::tally;
    emit({action, negated, digits_of(*parent), operand}, atom ? 0 : -1);
  }
}

std::span<Word> FormulaProgram::run(std::span<const Word> inputs, std::size_t words,
                                    std::vector<Word>& scratch) const {
  scratch.resize(std::max(scratch.size(), depth_ * words));
  // Just past the top of the stack.
  Word* end = scratch.data();
  for (const Step& step : steps_) {
    const Word flip = step.negated ? ~Word{0} : 0;
    const std::size_t tally_words = step.digits * words;
    const Word* from = nullptr;
    if (step.action <= Action::tally)
      from = step.operand == kTop ? (end -= words) : &inputs[step.operand * words];
    switch (step.action) {
      case Action::push:
        end = std::transform(from, from + words, end, [flip](Word word) { return word ^ flip; });
        break;
      case Action::meet: fold(end - words, from, words, step.negated, std::bit_and<>()); break;
      case Action::join: fold(end - words, from, words, step.negated, std::bit_or<>()); break;
      case Action::toggle: fold(end - words, from, words, step.negated, std::bit_xor<>()); break;
      case Action::tally: add_to_tally(end - tally_words, step.digits, from, flip, words); break;
      case Action::open_tally: end = std::fill_n(end, tally_words - words, 0); break;
      case Action::at_least:
      case Action::exactly:
        compare_tally(end - tally_words, step.digits, step.operand, step.action == Action::at_least, words);
        end -= tally_words - words;
        break;
      case Action::constant: end = std::fill_n(end, words, ~flip); break;
    }
  }
  return {scratch.data(), words};
}

}  // namespace fb
