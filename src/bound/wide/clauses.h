#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "bound/wide/circuit.h"

namespace fb {

// A problem's formulae as clauses (Tseitin's encoding), whose models are the cells that nothing forbids.
class Clauses {
 public:
  // Variable 1 is always true.
  static constexpr int kTrue = 1;

  Clauses(const Circuit& circuit, std::span<const Formula* const> formulae);

  [[nodiscard]] int variables() const { return variables_; }
  // One clause after another, each ended by 0.
  [[nodiscard]] const std::vector<int>& literals() const { return literals_; }
  [[nodiscard]] int literal_of(std::size_t formula) const { return by_formula_[formula]; }
  // By value: the literal that the axis has it.
  [[nodiscard]] const std::vector<int>& values_of(std::size_t axis) const { return by_axis_[axis]; }

 private:
  void add(std::initializer_list<int> clause);
  void add_axis(std::uint32_t size);
  int all_of(std::vector<int> operands);
  int any_of(std::vector<int> operands);
  int differ(int a, int b);
  // For j up to `most`: whether at least j of the operands hold.
  std::vector<int> count_up(std::span<const int> operands, std::uint32_t most);
  int encode(const Formula::Node& node, std::vector<int> operands);
  int encode(const Formula& formula, bool forbidden);

  const CellGrid& grid_;
  int variables_ = kTrue;
  std::vector<int> literals_;
  std::vector<int> by_formula_;
  std::vector<std::vector<int>> by_axis_;
};

}  // namespace fb
