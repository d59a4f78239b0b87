#pragma once

#include <span>
#include <vector>

#include "base/random.h"
#include "bound/wide/cell_walker.h"

namespace fb {

// Looks for cells whose sum of weights is below 0, by walking downhill from each start in turn, never into
// a forbidden cell. With `kicks`, it first takes that many steps at random. It stops at `most` cells.
std::vector<GridCell> descend(const Circuit& circuit, const CellWalker& walker,
                              std::span<const double> weights, std::span<const GridCell* const> starts,
                              std::size_t kicks, std::size_t most, Random& random, Budget& budget);

}  // namespace fb
