#pragma once

#include <optional>
#include <vector>

#include "lp/dual_bound.h"
#include "lp/interior/grid_program.h"

namespace fb {

// What is left of a program without its empty cells, and without the rows that then follow from others.
struct LivePart {
  CellSet cells;
  // The fixed ones come first. The total is always among them.
  std::vector<std::uint32_t> rows{};
  // Like any bound that is proved on `cells`, it needs outweigh_empty_cells to hold on all.
  std::optional<DualBound> contradiction{};
};

// If the budget runs out, more is left.
LivePart find_live_part(const GridProgram& program, GridScratch& scratch, Budget& budget);

// Makes multipliers that leave no live cell a negative slack do so for every cell, at no cost to their bound.
void outweigh_empty_cells(const GridProgram& program, std::vector<Integer>& multipliers, GridScratch& scratch,
                          Budget& budget);

}  // namespace fb
