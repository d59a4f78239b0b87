// The exact finish: the simplex method on the cells that the central path gave weight, with all the others
// priced by a transform. It is column generation, so it reaches the optimum from any cells at all.
#pragma once

#include <optional>
#include <vector>

#include "lp/exact_simplex.h"
#include "lp/interior/grid_program.h"

namespace fb {

// Weights on a few cells.
struct SparseWeights {
  std::vector<std::uint32_t> cells;
  Fractions weights;
};

// All of it is exact. Costs and weights are in the units of the program's limits.
struct GridSolution {
  // Or a contradiction.
  std::optional<DualBound> bound{};
  // Some solution costs this; or at most this, if it was not written out as `point`.
  std::optional<Rational> reached{};
  std::optional<SparseWeights> point{};
  std::optional<SparseWeights> ray{};

  [[nodiscard]] bool infeasible() const { return bound && bound->contradiction; }
  // Keeps the better of the two.
  void offer(std::optional<DualBound> other);
};

// A sample of `count` cells that has all the heavy ones, heaviest first (priority sampling).
std::vector<std::uint32_t> sample_cells(const double* weights, std::size_t cells, std::size_t count);

struct SimplexStart {
  const CellSet& allowed;
  // The others must follow from these on the allowed cells.
  RowList rows;
  std::vector<std::uint32_t> cells;
  // How many of the first cells are likely to be in the solution.
  std::size_t likely;
};

// Improves `solution` for as long as the budget lasts.
void finish_by_simplex(const GridProgram& program, const GridCost& cost, SimplexStart start,
                       GridSolution& solution, GridScratch& scratch, Budget& budget);

}  // namespace fb
