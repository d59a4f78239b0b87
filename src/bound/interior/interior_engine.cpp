#include "bound/interior/interior_engine.h"

#include <algorithm>
#include <utility>

#include "bound/interior/grid_model.h"
#include "lp/interior/interior_solver.h"

namespace fb {
namespace {

constexpr double kMostCellsWorthListing = 1 << 22;

class InteriorEngine final : public Engine {
 public:
  InteriorEngine(std::unique_ptr<GridModel> model, std::size_t targets, bool slow, Budget& budget)
      : model_(std::move(model)), targets_(targets), slow_(slow), solver_(model_->program(), budget) {}

  [[nodiscard]] bool slow() const override { return slow_; }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) override {
    const Rational step = step_of(objective.coefficients());
    std::vector<Integer> coefficients(targets_);
    for (const auto& [target, coefficient] : objective.terms)
      coefficients[target] += (coefficient / step).numerator();
    // What a cost of 1 in the program is worth.
    const Rational worth = step / model_->scale();

    GridGoal goal{witness_for(demand), allowance(true) / worth};
    if (demand.report) {
      goal.report = [&](const GridSolution& solution) {
        const Minimum so_far = values_of(solution, worth, demand);
        demand.report(so_far.bound, so_far.reached);
      };
    }
    GridSolution solution =
        solver_.minimise(GridCost(model_->program(), std::move(coefficients)), goal, budget);
    Minimum minimum = values_of(solution, worth, demand);
    if (demand.argument && solution.bound) {
      const Fractions multipliers = solver_.multipliers_for_all_cells(std::move(*solution.bound), budget);
      minimum.argument.push_back(
          {.uses = model_->uses(multipliers.numerators, step / multipliers.denominator),
           .contradiction = minimum.infeasible});
    }
    if (minimum.infeasible) return minimum;
    if (demand.whole_rows) {
      if (std::optional<SparseWeights> rounded = solver_.rounded_weights(model_->scale()))
        minimum.proposal = population_of(*rounded, 1);
      return minimum;
    }
    if (solution.point && demand.witness) minimum.witness = population_of(*solution.point, model_->scale());
    if (solution.ray) minimum.ray = population_of(*solution.ray, model_->scale());
    return minimum;
  }

 private:
  static GridGoal::Witness witness_for(const Demand& demand) {
    if (demand.whole_rows) return GridGoal::Witness::none;
    return demand.exact || demand.witness ? GridGoal::Witness::written : GridGoal::Witness::implicit;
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
                     reached - *minimum.bound <= allowance(false) &&
                     witness_for(demand) == GridGoal::Witness::implicit;
    if (solution.point || minimum.nearly || minimum.bound == reached) minimum.reached = std::move(reached);
    return minimum;
  }

  [[nodiscard]] Population population_of(const SparseWeights& sparse, const Integer& scale) const {
    std::vector<std::uint32_t> cells;
    std::vector<Rational> weights;
    for (std::size_t k = 0; k < sparse.cells.size(); ++k) {
      if (sparse.weights.numerators[k].is_zero()) continue;
      cells.push_back(sparse.cells[k]);
      weights.push_back(sparse.weights[k] / scale);
    }
    return {model_->layout().cells(cells), std::move(weights)};
  }

  std::unique_ptr<GridModel> model_;
  std::size_t targets_;
  bool slow_;
  InteriorSolver solver_;
};

}  // namespace

bool interior_beats_listing(const Problem& problem, const CellGrid& grid) {
  // Both times are in nanoseconds, fitted to complete marginals and to queries on summaries.
  double rows = 0;
  double binding = 0;
  double forbidding = 0;
  for (const Constraint* constraint : problem.constraints()) {
    const bool forbids = constraint->forbids();
    (forbids ? forbidding : rows) += 1;
    binding += !forbids && !constraint->range.holds(0) ? 1 : 0;
  }
  const double cells = grid.size();
  const double listing = (binding * binding / std::min(16.0, 1 + forbidding / 2) + rows) * cells;
  const double interior = 250'000 + 5000 * rows + 100 * cells + rows * rows * std::min(rows, cells) / 10;
  // Only listed cells can be branched on, which is worth a wait.
  const double patience = problem.setting().whole_rows ? 3e8 : 0;
  return cells <= FeatureGrid::kMostCells &&
         (listing > interior + patience || cells > kMostCellsWorthListing);
}

std::unique_ptr<Engine> make_interior_engine(const Problem& problem, const Targets& targets,
                                             const CellGrid& grid, Budget& budget) {
  std::unique_ptr<GridModel> model = GridModel::build(problem, targets, grid, budget);
  if (!model) return nullptr;
  constexpr double kSlowFromCells = 1 << 21;
  return std::make_unique<InteriorEngine>(std::move(model), targets.formulae.size(),
                                          grid.size() >= kSlowFromCells, budget);
}

}  // namespace fb
