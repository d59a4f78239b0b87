#pragma once

#include <span>
#include <vector>

#include "base/run.h"
#include "model/dataset.h"
#include "model/formula.h"

namespace fb {

// The total weight of the rows where each formula holds. A blank matches no value: where a yes/no attribute
// is blank, neither its atom for yes nor its atom for no holds.
std::vector<Rational> count_supports(const Dataset& data, std::span<const Formula> formulae, const Run& run);

}  // namespace fb
