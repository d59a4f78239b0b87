#pragma once

#include <optional>
#include <vector>

#include "base/budget.h"
#include "lp/dual_bound.h"

namespace fb {

// All of it is exact, and has been checked against the program.
struct Solution {
  Outcome outcome = Outcome::unfinished;
  // optimal: it equals the cost of `point`. infeasible: a contradiction. unfinished: a weaker bound, or none.
  std::optional<DualBound> bound{};
  // Within the limits. Always there if optimal or unbounded.
  std::optional<Fractions> point{};
  // unbounded: any positive multiple can be added to `point`, and lowers the cost.
  std::optional<Fractions> ray{};
};

// The primal simplex method in exact arithmetic. Every step solves its basis afresh, so it is meant to
// confirm or repair a basis that floating point proposed; it reaches the optimum from any other too.
Solution exact_simplex(const Program& program, std::vector<Place> basis, Budget& budget);

}  // namespace fb
