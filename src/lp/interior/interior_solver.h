// Follows the central path until a face can be proved optimal, and leaves to the simplex method what that
// does not settle.
#pragma once

#include <functional>
#include <optional>

#include "lp/interior/central_path.h"
#include "lp/interior/heavy_cells.h"
#include "lp/interior/live_part.h"

namespace fb {

struct GridGoal {
  enum class Witness : std::uint8_t { none, implicit, written };

  Witness witness = Witness::implicit;
  // A bound this close to the optimum is good enough, unless the witness is to be written.
  Rational tolerance{};
  // Told of progress now and then.
  std::function<void(const GridSolution&)> report{};
};

class InteriorSolver {
 public:
  InteriorSolver(const GridProgram& program, Budget& budget);
  InteriorSolver(const InteriorSolver&) = delete;
  InteriorSolver& operator=(const InteriorSolver&) = delete;

  // Whatever it returns is true, wherever the budget ran out.
  GridSolution minimise(const GridCost& cost, const GridGoal& goal, Budget& budget);
  // By cell: the weights where the last path ended, divided by `scale`. Empty if there was no path.
  [[nodiscard]] std::vector<double> last_weights(const Integer& scale) const;
  // Multipliers that prove the bound without knowing which cells are empty.
  [[nodiscard]] Fractions multipliers_for_all_cells(DualBound bound, Budget& budget);

 private:
  // True if the goal is met or the program is infeasible.
  bool follow_path(const GridCost& cost, const GridGoal& goal, GridSolution& solution, Budget& budget);
  // True if the face was optimal, as far as floating point can tell.
  bool try_face(const GridCost& cost, const GridGoal& goal, GridSolution& solution, Budget& budget);

  const GridProgram& program_;
  GridScratch scratch_;
  LivePart live_;
  FaceSolver faces_;
  // None if no cell is live.
  std::optional<CentralPath> path_;
  bool started_ = false;
  // How many cells the last face had, and how far apart the two ends on an optimal one are.
  std::size_t face_size_ = 0;
  std::optional<Rational> face_gap_;
};

}  // namespace fb
