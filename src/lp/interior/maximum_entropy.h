// The weights of greatest entropy are exp(A' y) for the y that minimises a smooth convex dual, whose Hessian
// is the normal matrix of the weights. So Newton's method takes a few transforms and one factor a step, where
// iterative scaling takes thousands of passes. Ranges get the barrier of the central path.
#pragma once

#include <optional>
#include <vector>

#include "lp/interior/grid_program.h"

namespace fb {

// The value of each row of costs, as a share of the total, which must be fixed. Entropy is relative to the
// weights exp(A' prior), where `prior` is by row of costs. Nothing if it does not converge within the budget.
std::optional<std::vector<double>> maximise_entropy(const GridProgram& program,
                                                    const std::vector<double>& prior, Budget& budget);

}  // namespace fb
