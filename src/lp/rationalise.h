#pragma once

#include <optional>
#include <span>

#include "lp/program.h"

namespace fb {

// Fractions over one small denominator, each within `tolerance` of its value, if there are any. They are a
// guess at the exact solution behind a floating-point one, far cheaper to check than to compute.
std::optional<Fractions> rationalise(std::span<const double> values, double tolerance);

}  // namespace fb
