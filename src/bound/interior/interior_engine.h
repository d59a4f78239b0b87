#pragma once

#include <memory>

#include "bound/engine.h"
#include "model/grid.h"

namespace fb {

// Never lists the cells, of which there may be 2^24. In whole rows it gives only the fractional bound and a
// guide. Null if the problem is too large for it, or the budget runs out.
std::unique_ptr<Engine> make_interior_engine(const Problem& problem, const Targets& targets,
                                             const CellGrid& grid, Budget& budget);

}  // namespace fb
