#pragma once

#include "bound/problem.h"
#include "model/grid.h"

namespace fb {

// A cheap guess at what a problem takes with fractional rows, in the units of a Budget.
struct EngineCosts {
  EngineCosts(const Problem& problem, const CellGrid& grid);

  // The constraints that do more than forbid cells.
  std::size_t rows = 0;
  // The simplex method on listed cells, and the interior-point method.
  double listing = 0;
  double interior = 0;
};

}  // namespace fb
