// The maximum-entropy estimate of Pavlov, Mannila and Smyth: a quantity's value in the data set, with
// fractional rows, that fits the facts and is otherwise spread as evenly as can be. Nothing about it is
// proved.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/run.h"
#include "bound/problem.h"

namespace fb {

// One for each quantity, or nothing where it cannot be computed. `work` is for each fit.
std::vector<std::optional<double>> estimate(Setting setting, const FactList& facts,
                                            std::span<const Quantity* const> quantities, std::int64_t work,
                                            const Run& run);

}  // namespace fb
