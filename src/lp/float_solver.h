#pragma once

#include <vector>

#include "base/budget.h"
#include "lp/scaled_program.h"

namespace fb {

// A simplex method in floating point. All that it says is a proposal, on the scale of its ScaledProgram.
// It restarts from its last basis after a change.
class FloatSolver {
 public:
  FloatSolver() = default;
  FloatSolver(const FloatSolver&) = delete;
  FloatSolver& operator=(const FloatSolver&) = delete;
  virtual ~FloatSolver() = default;

  virtual void limits_changed(std::size_t variable) = 0;
  virtual void costs_changed() = 0;
  virtual void columns_added() = 0;

  // `unfinished` means that the budget ran out or the arithmetic broke down.
  virtual Outcome solve(Budget& budget) = 0;

  [[nodiscard]] virtual std::vector<Place> basis() const = 0;
  [[nodiscard]] virtual std::vector<double> column_values() const = 0;
  // The duals; or after `infeasible`, multipliers that should prove it.
  [[nodiscard]] virtual std::vector<double> multipliers() const = 0;
};

}  // namespace fb
