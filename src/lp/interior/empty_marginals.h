// Where a feature and all its parts have known supports, Moebius inversion gives their contingency table. A
// cell of that table which is 0 empties every cell of the grid under it; one below 0 is a contradiction.
#pragma once

#include <vector>

#include "lp/interior/grid_program.h"

namespace fb {

// Multipliers for GridProgram::emptying. The first `known` rows must be fixed, and different features.
std::vector<Integer> find_empty_marginals(const GridProgram& program, std::size_t known, Budget& budget);

}  // namespace fb
