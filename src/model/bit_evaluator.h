#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "kernels/bitset.h"
#include "model/formula.h"

namespace fb {

// Evaluates a formula on many rows or cells at once, a bit for each. One thread uses it.
class BitEvaluator {
 public:
  // `bits_of(atom)` points at padded_words(bits) words. The result is as long, with nothing set past `bits`,
  // and is valid until the next call.
  template <class BitsOf>
  const Word* evaluate(const Formula& formula, std::size_t bits, BitsOf bits_of) {
    const std::size_t words = padded_words(bits);
    const std::size_t stride = make_room(formula, words);
    BitOperand* const stack = stack_.data();
    for (std::size_t first = 0; first < words; first += stride) {
      const std::size_t length = std::min(stride, words - first);
      std::size_t depth = 0;
      for (const Formula::Node& node : formula.nodes()) {
        if (node.op == Formula::Op::atom) {
          stack[depth++] = {bits_of(node.atom()) + first, 0};
        } else if (node.op == Formula::Op::negation) {
          stack[depth - 1].flip ^= ~Word{0};
        } else {
          depth -= node.arity;
          stack[depth] = apply(node, stack + depth, partial_.data() + depth * stride, length);
          ++depth;
        }
      }
      intersect_all({stack, 1}, 0, result_.data() + first, length);
    }
    return clear_from(bits, words);
  }

 private:
  // Returns how many words to take at a time, so that even a formula with very many operands needs little
  // memory.
  std::size_t make_room(const Formula& formula, std::size_t words);
  const Word* clear_from(std::size_t bits, std::size_t words);

  static BitOperand apply(const Formula::Node& node, const BitOperand* first, Word* out, std::size_t words) {
    const std::span operands(first, node.arity);
    if (node.op == Op::all || node.op == Op::any) {
      // By De Morgan's law, which spares a branch that no processor could predict.
      const Word flip = -Word{node.op == Op::any};
      intersect_all(operands, flip, out, words);
      return {out, flip};
    }
    if (node.op == Op::parity) {
      parity_of(operands, out, words);
    } else {
      compare_tally(operands, node.number, node.op == Op::at_least, out, words);
    }
    return {out, 0};
  }

  Buffer<BitOperand> stack_;
  // By depth of the stack.
  Buffer<Word> partial_;
  Buffer<Word> result_;
};

}  // namespace fb
