#pragma once

#include <optional>

#include "bound/cell_space.h"
#include "bound/engine.h"
#include "model/grid.h"

namespace fb {

// One column for each cell of the grid, less those that a constraint forbids (unless `keep_forbidden`), and
// with cells that no formula tells apart merged. Nothing if that takes more than `most_entries` entries.
std::optional<CellSpace> list_cells(const Problem& problem, const Targets& targets, const CellGrid& grid,
                                    bool keep_forbidden, std::size_t most_entries, Budget& budget);

}  // namespace fb
