#pragma once

#include <optional>
#include <vector>

#include "base/budget.h"
#include "bound/whole/cell_array.h"
#include "lp/program.h"

namespace fb {

// A sum of a table's cells, each times its entry, and what it may be.
struct TableSum {
  std::vector<Integer> entries;
  Limits limits;
};

// A small change to the table `now`, in whole rows, that keeps its totals along each axis and puts every sum
// within its limits. Each cell ends within `leeway` rows of the guide's, rounded up or down.
std::optional<CellArray> change_to_fit(const CellArray& now, const CellArray& guide, double leeway,
                                       const std::vector<TableSum>& sums, Budget& budget);

// The change that makes `now` the guide itself, if that is in whole rows and has the same totals.
std::optional<CellArray> change_to_guide(const CellArray& now, const CellArray& guide);

// Whether a sum of the guide's cells is a whole number, as far as floating point can tell.
bool looks_whole(double rows);

}  // namespace fb
