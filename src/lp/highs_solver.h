#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "lp/float_solver.h"

namespace fb {

// Of one pivot of HiGHS's simplex method, in the units of a Budget.
inline double highs_pivot_cost(double rows, double entries) { return 3000 + 4 * rows + entries / 4; }

// HiGHS's simplex method: for large sparse programs, and when the dense one breaks down.
std::unique_ptr<FloatSolver> make_highs_solver(const ScaledProgram& program);

// A whole x from HiGHS's branch and cut, with a cost of at most `highest_cost` if that is given. It has
// been checked exactly. That HiGHS finds none proves nothing.
std::optional<Fractions> propose_whole_solution(const Program& program,
                                                const std::optional<Integer>& highest_cost, Budget& budget);

}  // namespace fb
