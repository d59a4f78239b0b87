#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "bound/problem.h"

namespace fb {

// A step either splits into the cases [split] <= threshold and [split] >= threshold + 1, or ends its case
// with multipliers: objective - sum of multiplier * form is at least 0 in every possible row. So the
// objective is at least the sum of each multiplier times the end of the range that its sign selects.
struct ArgumentStep {
  std::optional<Formula> split{};
  Integer threshold{};
  std::vector<std::pair<const Constraint*, Rational>> uses{};
  // Multipliers on the splits that lead here, by depth: below 0 in the first case, above 0 in the second.
  std::vector<std::pair<std::uint32_t, Rational>> cases{};
  // The objective is taken as 0, and the sum is still above 0.
  bool contradiction = false;
  // That the inequality holds in every row was shown by a SAT solver.
  bool by_sat = false;
};

// A split is followed by the steps of its first case, and then those of its second.
using Argument = std::vector<ArgumentStep>;

// Makes a step that holds only in rows that `forbidding` allows hold in all, by weighing those constraints
// above everything else. `objective_size` is the sum of the objective's absolute coefficients.
void outweigh_forbidden_rows(ArgumentStep& step, const std::vector<const Constraint*>& forbidding,
                             const Rational& objective_size);

// The facts that the argument cites, in the problem's order. The total is among them, since shares of it
// do not cite it.
FactList facts_used(const Problem& problem, const Argument& argument);

// The sum of the absolute coefficients.
Rational size_of(const LinearForm& form);

}  // namespace fb
