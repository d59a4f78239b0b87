#include "bound/interior/interior_engine.h"

#include <algorithm>
#include <utility>

#include "base/sort_distinct.h"
#include "bound/interior/grid_model.h"
#include "bound/whole/guide.h"
#include "lp/interior/interior_solver.h"

namespace fb {
namespace {

class InteriorEngine final : public Engine {
 public:
  InteriorEngine(std::unique_ptr<GridModel> model, const Targets& targets, bool slow, Budget& budget)
      : model_(std::move(model)), targets_(targets), slow_(slow), solver_(model_->program(), budget) {}

  [[nodiscard]] bool slow() const override { return slow_; }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) override {
    const Rational step = step_of(objective.coefficients());
    std::vector<Integer> coefficients(targets_.formulae.size());
    for (const auto& [target, coefficient] : objective.terms)
      coefficients[target] += (coefficient / step).numerator();
    // What a cost of 1 in the program is worth.
    const Rational worth = step / model_->scale();

    GridGoal goal{witness_for(demand), demand.exact ? Rational() : allowance(true) / worth};
    if (demand.report) {
      goal.report = [&](const GridSolution& solution) {
        const Minimum so_far = values_of(solution, worth, demand);
        demand.report(so_far.bound, so_far.reached);
      };
    }
    GridSolution solution =
        solver_.minimise(GridCost(model_->program(), std::move(coefficients)), goal, budget);
    Minimum minimum = values_of(solution, worth, demand);
    if (demand.whole_rows && !minimum.infeasible) minimum.guide = guide_for(objective, solution);
    if (demand.argument && solution.bound) {
      const Fractions multipliers = solver_.multipliers_for_all_cells(std::move(*solution.bound), budget);
      minimum.argument.push_back(
          {.uses = model_->uses(multipliers.numerators, step / multipliers.denominator),
           .contradiction = minimum.infeasible});
    }
    if (minimum.infeasible || demand.whole_rows) return minimum;
    if (solution.point && demand.witness) minimum.witness = population_of(*solution.point);
    if (solution.ray) minimum.ray = population_of(*solution.ray);
    return minimum;
  }

 private:
  static GridGoal::Witness witness_for(const Demand& demand) {
    if (demand.whole_rows) return GridGoal::Witness::none;
    return demand.witness ? GridGoal::Witness::written : GridGoal::Witness::implicit;
  }

  // How far apart the two ends may be to count as equal. We aim also at the digits that are printed.
  [[nodiscard]] Rational allowance(bool aimed_at) const {
    const Rational share =
        Rational(model_->program().total().upper.value_or(0), model_->scale()) / 100'000'000;
    return aimed_at ? std::min(share, Rational(1, 2'000'000)) : share;
  }

  [[nodiscard]] Minimum values_of(const GridSolution& solution, const Rational& worth,
                                  const Demand& demand) const {
    Minimum minimum{solution.infeasible()};
    if (minimum.infeasible) return minimum;
    if (solution.bound) minimum.bound = solution.bound->value * worth;
    if (!solution.reached || demand.whole_rows) return minimum;
    Rational reached = *solution.reached * worth;
    minimum.nearly = minimum.bound && minimum.bound != reached &&
                     reached - *minimum.bound <= allowance(false) && !demand.exact && !demand.witness;
    if (solution.point || minimum.nearly || minimum.bound == reached) minimum.reached = std::move(reached);
    return minimum;
  }

  [[nodiscard]] std::shared_ptr<Guide> guide_for(const Objective& objective,
                                                 const GridSolution& solution) const {
    auto guide =
        std::make_shared<Guide>(Guide{model_->layout().axes(), {{}, solver_.last_weights(model_->scale())}});
    if (guide->array.rows.empty()) return nullptr;
    const FeatureMatrix& matrix = model_->program().matrix;
    for (std::size_t axis = 0; axis < matrix.grid.axes(); ++axis)
      guide->array.sizes.push_back(matrix.grid.size(axis));
    for (const Term& term : objective.form(targets_))
      term.formula.for_each_atom([&](Atom atom) { guide->core.push_back(atom.attribute); });
    for (std::size_t row = 0; solution.bound && row < model_->program().limits.size(); ++row) {
      if (solution.bound->multipliers.numerators[row].is_zero()) continue;
      for (const auto& [place, coefficient] : matrix.rows[row].features) {
        for (std::size_t axis = 0; axis < matrix.grid.axes(); ++axis) {
          if (matrix.grid.value(matrix.features[place].number, axis) != 0)
            guide->core.push_back(guide->axes[axis].attribute);
        }
      }
    }
    sort_distinct(guide->core);
    return guide;
  }

  [[nodiscard]] Population population_of(const SparseWeights& sparse) const {
    std::vector<std::uint32_t> cells;
    std::vector<Rational> weights;
    for (std::size_t k = 0; k < sparse.cells.size(); ++k) {
      if (sparse.weights.numerators[k].is_zero()) continue;
      cells.push_back(sparse.cells[k]);
      weights.push_back(sparse.weights[k] / model_->scale());
    }
    return {model_->layout().cells(cells), std::move(weights)};
  }

  std::unique_ptr<GridModel> model_;
  const Targets& targets_;
  bool slow_;
  InteriorSolver solver_;
};

}  // namespace

std::unique_ptr<Engine> make_interior_engine(const Problem& problem, const Targets& targets,
                                             const CellGrid& grid, Budget& budget) {
  std::unique_ptr<GridModel> model = GridModel::build(problem, targets, grid, budget);
  if (!model) return nullptr;
  constexpr double kSlowFromCells = 1 << 21;
  return std::make_unique<InteriorEngine>(std::move(model), targets, grid.size() >= kSlowFromCells, budget);
}

}  // namespace fb
