#include "lp/interior/interior_solver.h"

#include <algorithm>
#include <utility>

#include "lp/interior/exact_slacks.h"

namespace fb {
namespace {

constexpr int kMostSteps = 200;
constexpr int kMostFaces = 6;

// The path is given up after so many steps that together halve neither the gap nor the residual. That is
// soon if the cells are so many that a step costs about as much as a round of the simplex method.
int patience_for(std::size_t cells, std::size_t rows) {
  return 10 * cells > rows * rows * rows && cells > kCellsInChunk ? 7 : 25;
}

bool face_is_clear(const CentralPath& path) {
  return path.infeasibility() < 1e-5 &&
         ((path.gap() < 1e-5 && path.predicted_share() < 0.02) || path.gap() < 1e-10);
}

}  // namespace

InteriorSolver::InteriorSolver(const GridProgram& program, Budget& budget)
    : program_(program), live_(find_live_part(program, scratch_, budget)), faces_(program, scratch_) {
  if (!live_.contradiction && count_cells(live_.cells) > 0)
    path_.emplace(program, live_.cells, live_.rows, scratch_);
}

bool InteriorSolver::try_face(const GridCost& cost, const GridGoal& goal, GridSolution& solution,
                              Budget& budget) {
  constexpr double kOptimalGap = 1e-10;
  Face face = path_->face(budget);
  face_size_ = count_cells(face.cells);
  if (!faces_.choose(std::move(face), budget) || !faces_.project(path_->weights(), budget)) return false;
  std::optional<FaceBound> found = faces_.bound(cost, path_->multipliers(), live_.cells, budget);
  if (!found) return false;
  const Rational gap = found->ceiling - found->bound.value;
  solution.offer(std::move(found->bound));
  if (gap.sign() < 0 || cost.scaled(gap.numerator(), gap.denominator() * program_.unit()) > kOptimalGap)
    return false;
  if (goal.witness == GridGoal::Witness::implicit && faces_.has_solution(budget))
    solution.reached = found->ceiling;
  face_gap_ = gap;
  return true;
}

bool InteriorSolver::follow_path(const GridCost& cost, const GridGoal& goal, GridSolution& solution,
                                 Budget& budget) {
  constexpr std::int64_t kWorkBetweenReports = 400 * Budget::kMillisecond;
  constexpr double kLeastGap = 1e-17;
  CentralPath& path = *path_;
  path.start(cost, budget);
  started_ = true;
  face_gap_.reset();
  std::vector<double> best = path.multipliers();
  double best_bound = path.bound();
  const auto prove_best = [&] {
    solution.offer(prove_grid_bound(program_, live_.cells, cost.fixed_point(best), scratch_, budget));
  };
  std::int64_t reported_at = budget.left();
  double milestone = path.gap() * path.infeasibility();
  int faces = 0;
  const int patience = patience_for(program_.matrix.grid.cells(), live_.rows.size());
  for (int step = 0, idle = 0; step < kMostSteps && idle < patience && path.predict(budget); ++step, ++idle) {
    if (path.bound() > best_bound) {
      best = path.multipliers();
      best_bound = path.bound();
      // No solution could cost so much.
      if (best_bound > cost.ceiling() + 1e-9)
        solution.offer(
            prove_grid_contradiction(program_, live_.cells, cost.fixed_point(best), scratch_, budget));
      if (solution.infeasible()) return true;
    }
    if (face_is_clear(path)) {
      if (try_face(cost, goal, solution, budget)) {
        return face_gap_ <= goal.tolerance && (solution.reached || goal.witness == GridGoal::Witness::none);
      }
      if (++faces == kMostFaces || path.gap() < kLeastGap) break;
    }
    if (goal.report && reported_at - budget.left() > kWorkBetweenReports) {
      prove_best();
      goal.report(solution);
      reported_at = budget.left();
    }
    path.advance(budget);
    if (const double left = path.gap() * std::max(path.infeasibility(), 1e-9); left < milestone / 2) {
      milestone = left;
      idle = 0;
    }
  }
  prove_best();
  return false;
}

GridSolution InteriorSolver::minimise(const GridCost& cost, const GridGoal& goal, Budget& budget) {
  GridSolution solution{live_.contradiction};
  if (solution.infeasible() || budget.spent()) return solution;
  SimplexStart start{live_.cells, live_.rows, {}, 0};
  if (path_) {
    face_size_ = SIZE_MAX;
    if (follow_path(cost, goal, solution, budget) || budget.spent()) return solution;
    if (goal.report) goal.report(solution);
    // Twice as many cells as rows, drawn by weight, just about surround the limits (Wendel).
    const std::size_t rows = live_.rows.size();
    start.likely = std::min(face_size_, 3 * rows + 16);
    start.cells = sample_cells(path_->weights(), program_.matrix.grid.cells(), start.likely + rows / 2 + 16);
    budget.charge(3 * program_.matrix.grid.cells());
  }
  finish_by_simplex(program_, cost, std::move(start), solution, scratch_, budget);
  return solution;
}

std::vector<double> InteriorSolver::last_weights(const Integer& scale) const {
  std::vector<double> weights(started_ ? program_.matrix.grid.cells() : 0);
  const double unit = quotient_of(program_.unit(), scale);
  for (std::size_t cell = 0; cell < weights.size(); ++cell) {
    const double share = face_gap_ ? faces_.weight(cell) : path_->weights()[cell];
    weights[cell] = share > 0 && share < 2 ? share * unit : 0;
  }
  return weights;
}

Fractions InteriorSolver::multipliers_for_all_cells(DualBound bound, Budget& budget) {
  if (count_cells(live_.cells) < program_.matrix.grid.cells())
    outweigh_empty_cells(program_, bound.multipliers.numerators, scratch_, budget);
  return std::move(bound.multipliers);
}

}  // namespace fb
