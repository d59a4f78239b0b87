// Weak duality in exact arithmetic. For any multipliers y on the rows, cost . x = y . (A x) + d . x with
// d = cost - A'y, and each product has a least value within the limits. This is the one place where a
// floating-point proposal becomes a bound.
#pragma once

#include <optional>

#include "lp/program.h"

namespace fb {

struct DualBound {
  // One for each row.
  Fractions multipliers;
  // What they prove: cost . x >= value.
  Rational value;
  // They take the cost to be 0 and still prove a value above 0, so no x is within the limits.
  bool contradiction = false;
};

// The bound that `multipliers` prove, after any repair that they need; nothing if it is minus infinity.
std::optional<DualBound> prove_bound(const Program& program, Fractions multipliers);

// Nothing unless `multipliers` prove that no x is within the limits.
std::optional<DualBound> prove_contradiction(const Program& program, Fractions multipliers);

// d for one column, over the multipliers' denominator.
Integer reduced_cost(const Program& program, const DualBound& bound, std::size_t column);

}  // namespace fb
