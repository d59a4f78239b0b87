#pragma once

#include <memory>
#include <set>
#include <vector>

#include "bound/tabulation.h"
#include "bound/wide/cell_walker.h"
#include "lp/lp_solver.h"

namespace fb {

// The linear program over the cells found so far. Each constraint may be broken, at a price, so that there
// is a solution from the start; a low price also keeps the multipliers from swinging.
class Master {
 public:
  enum class Stage : std::uint8_t {
    lenient,   // the objective, with constraints broken at a low price
    feasible,  // only that they be broken least
    strict,    // the objective, with none broken
  };

  Master(const Problem& problem, const Targets& targets, const Circuit& circuit, const CellWalker& walker);

  // False if it is there already.
  bool add(const GridCell& cell);
  // At the lenient stage, a broken row costs `price` times the largest coefficient.
  void set_objective(const Objective& objective, Stage stage, const Rational& price = 1);

  [[nodiscard]] LpSolver& solver() { return *solver_; }
  // The cells that the proposed solution gives rows to.
  [[nodiscard]] std::vector<const GridCell*> cells_in_use() const;
  // Of the proposed solution, in the objective's own unit; nothing if it breaks a constraint.
  [[nodiscard]] std::optional<double> proposed_value() const;

  // By formula, over the multipliers' denominator: a cell's reduced cost is the sum over those that hold.
  // Multipliers that lean on an infinite end are set to 0 first.
  [[nodiscard]] std::vector<Integer> weights(Fractions& multipliers) const;
  // The multipliers on the problem's constraints, and the factor that takes a reduced cost to the same unit.
  [[nodiscard]] ArgumentStep step_of_multipliers(const Fractions& multipliers) const;
  [[nodiscard]] Rational unit(const Fractions& multipliers) const { return step_ / multipliers.denominator; }

  [[nodiscard]] bool breaks_constraints(const Fractions& x) const;
  [[nodiscard]] Rational value_of(const Fractions& x) const;
  [[nodiscard]] Population population_of(const Fractions& x) const;

 private:
  static constexpr std::uint32_t kNoRow = UINT32_MAX;

  // Where a formula's support goes.
  struct Use {
    std::uint32_t row = kNoRow;
    Integer entry{};
  };

  [[nodiscard]] Integer cost_of(const std::vector<std::uint32_t>& targets_met) const;

  const Circuit& circuit_;
  const CellWalker& walker_;
  Tabulation table_;
  std::vector<Use> uses_;
  std::unique_ptr<LpSolver> solver_;
  // The columns that break a constraint come first.
  std::size_t breakers_ = 0;
  std::set<GridCell> known_;
  std::vector<const GridCell*> cells_;
  std::vector<std::vector<std::uint32_t>> targets_met_;
  // The objective is step_ times these, by target.
  std::vector<Integer> costs_;
  Rational step_ = 1;
};

}  // namespace fb
