#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "model/formula.h"

namespace fb {

// A formula compiled to run on bitsets, with one bit for each row. Each operand is folded into its operator
// as soon as it is known, so memory grows with the depth of the formula and not with its length.
class FormulaProgram {
 public:
  using Word = std::uint64_t;

  FormulaProgram() = default;
  // `input_of` numbers the atoms.
  FormulaProgram(const Formula& formula, const std::function<std::uint32_t(Atom)>& input_of);

  // Input n is the `words` words from inputs[n * words]. The result lies in `scratch`; its bits past the last
  // row mean nothing.
  std::span<Word> run(std::span<const Word> inputs, std::size_t words, std::vector<Word>& scratch) const;

 private:
  enum class Action : std::uint8_t {
    push,
    meet,
    join,
    toggle,
    tally,
    open_tally,
    at_least,
    exactly,
    constant
  };
  static constexpr std::uint32_t kTop = UINT32_MAX;

  struct Step {
    Action action;
    bool negated = false;
    // Of a tally: how many bitsets hold its binary digits.
    std::uint8_t digits = 0;
    // An input, or kTop to take the top of the stack. For a comparison, its number.
    std::uint32_t operand = kTop;
  };

  std::vector<Step> steps_;
  std::size_t depth_ = 0;
};

}  // namespace fb
