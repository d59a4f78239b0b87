#pragma once

#include <memory>

#include "mine/budget/contest.h"
#include "mine/levels/counter.h"

namespace fb {

// Counts as `rows` does, but its pairs are those that could be stored or could widen a tolerance, whether or
// not any row has them. `contest` and `entrants` must outlive it.
std::unique_ptr<Counter> count_pairs_that_matter(std::unique_ptr<Counter> rows, const Contest& contest,
                                                 const Entrants& entrants);

}  // namespace fb
