#pragma once

#include <memory>

#include "bound/engine.h"
#include "model/grid.h"

namespace fb {

// A cheap guess at whether the interior-point method is faster than listing the grid's cells.
bool interior_beats_listing(const Problem& problem, const CellGrid& grid);

// Never lists the cells, of which there may be 2^24. In whole rows it gives only the fractional bound and a
// proposal. Null if the problem is too large for it, or the budget runs out.
std::unique_ptr<Engine> make_interior_engine(const Problem& problem, const Targets& targets,
                                             const CellGrid& grid, Budget& budget);

}  // namespace fb
