#pragma once

#include <cstddef>
#include <optional>

namespace fb {

// Values that should stay within limits, which may be infinite: the basic variables of the primal simplex
// method, or the reduced costs of the dual.
struct LimitedValues {
  const double* values;
  const double* lower;
  const double* upper;
  std::size_t count;
};

// The value that is furthest outside its limits, as distance^2 / (1 + weight), if any is by over `tolerance`.
// With no weights, they are 0.
std::optional<std::size_t> steepest_violation(LimitedValues limited, const double* weights, double tolerance);

// Harris's ratio test. As the values move at `sign` times their rates, the one with the largest rate among
// those that reach a limit before any is past one by `slack`. Rates below `least_rate` count as 0.
std::optional<std::size_t> first_to_block(LimitedValues limited, const double* rates, double sign,
                                          double least_rate, double slack);

}  // namespace fb
