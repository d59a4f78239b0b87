#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/rational.h"

namespace fb {

struct Equation {
  // Unknowns, in rising order, and their coefficients.
  std::vector<std::pair<std::uint32_t, Rational>> terms;
  Rational value;
};

// The exact solution of as many equations as unknowns. Nothing if they are singular or the budget runs out.
std::optional<std::vector<Rational>> solve_exactly(std::vector<Equation> equations, Budget& budget);

}  // namespace fb
