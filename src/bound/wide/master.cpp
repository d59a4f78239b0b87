#include "bound/wide/master.h"

#include <algorithm>
#include <cmath>

#include <ranges>
#include <utility>

#include "base/errors.h"

namespace fb {

Master::Master(const Problem& problem, const Targets& targets, const Circuit& circuit,
               const CellWalker& walker)
    : circuit_(circuit),
      walker_(walker),
      table_(tabulate_rows(problem)),
      uses_(circuit.forbidden.size()),
      costs_(targets.formulae.size()) {
  Program program = std::move(table_.program);
  std::uint32_t row = 0;
  for (std::size_t k = 0; k < problem.constraints().size() && row < program.rows; ++k) {
    const Constraint* constraint = problem.constraints()[k];
    if (constraint != table_.rows[row].constraint) continue;
    Integer largest = 1;
    for (std::size_t t = 0; t < constraint->form.size(); ++t) {
      Use& use = uses_[circuit.first_formula[k] + t] = {
          row, (constraint->form[t].coefficient / table_.rows[row].step).numerator()};
      largest = std::max(largest, use.entry.abs());
    }
    for (const int sign : {1, -1}) {
      program.add_entry(row, largest * sign);
      program.finish_column({0}, 0);
    }
    ++row;
  }
  breakers_ = program.columns();
  constexpr std::size_t kMostDenseRows = 2500;
  const LpSolver::Method method =
      program.rows <= kMostDenseRows ? LpSolver::Method::dense : LpSolver::Method::highs;
  solver_ = std::make_unique<LpSolver>(std::move(program), method);
}

Integer Master::cost_of(const std::vector<std::uint32_t>& targets_met) const {
  Integer cost;
  for (const std::uint32_t target : targets_met) cost += costs_[target];
  return cost;
}

bool Master::add(const GridCell& cell) {
  const auto [place, added] = known_.insert(cell);
  if (!added) return false;
  std::vector<const Use*> met;
  std::vector<std::uint32_t> targets;
  walker_.start(cell, [&](std::uint32_t formula) {
    ensure(!circuit_.forbidden[formula], "a new column is not forbidden");
    if (formula >= circuit_.first_formula.back()) targets.push_back(formula - circuit_.first_formula.back());
    if (uses_[formula].row != kNoRow) met.push_back(&uses_[formula]);
  });
  solver_->add_columns([&](Program& program) {
    for (Integer entry; !met.empty();) {
      const std::uint32_t row = met.back()->row;
      for (entry = 0; !met.empty() && met.back()->row == row; met.pop_back()) entry += met.back()->entry;
      if (!entry.is_zero()) program.add_entry(row, entry);
    }
    program.finish_column({0}, cost_of(targets));
  });
  cells_.push_back(&*place);
  targets_met_.push_back(std::move(targets));
  return true;
}

void Master::set_objective(const Objective& objective, Stage stage, const Rational& price) {
  step_ = stage == Stage::feasible ? 1 : step_of(objective.coefficients()) / price.denominator();
  std::ranges::fill(costs_, 0);
  Integer largest = 1;
  for (const auto& [target, coefficient] : objective.terms) {
    if (stage != Stage::feasible) costs_[target] += (coefficient / step_).numerator();
    largest = std::max(largest, costs_[target].abs());
  }
  std::vector<Integer> cost(breakers_, stage == Stage::lenient ? (price * largest).ceil()
                                                               : Integer(stage == Stage::feasible ? 1 : 0));
  for (const std::vector<std::uint32_t>& met : targets_met_) cost.push_back(cost_of(met));
  solver_->set_cost(std::move(cost));
  for (std::size_t column = 0; column < breakers_; ++column) {
    solver_->set_limits(table_.rows.size() + column,
                        {0, stage == Stage::strict ? std::optional<Integer>(0) : std::nullopt});
  }
}

std::vector<const GridCell*> Master::cells_in_use() const {
  const std::vector<double> x = solver_->proposed_columns();
  std::vector<const GridCell*> used;
  for (std::size_t k = 0; k < cells_.size(); ++k) {
    if (x[breakers_ + k] > 0) used.push_back(cells_[k]);
  }
  return used;
}

std::optional<double> Master::proposed_value() const {
  constexpr double kUnbroken = 1e-10;
  const std::vector<double> x = solver_->proposed_columns();
  double broken = 0;
  double total = 0;
  double value = 0;
  for (std::size_t column = 0; column < x.size(); ++column) {
    (column < breakers_ ? broken : total) += x[column];
    if (column >= breakers_) value += x[column] * solver_->program().cost[column].to_double();
  }
  value *= (step_ / table_.scale).to_double();
  return broken <= kUnbroken * total && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<Integer> Master::weights(Fractions& multipliers) const {
  std::vector<Integer>& y = multipliers.numerators;
  for (std::size_t row = 0; row < y.size(); ++row) {
    if (!solver_->program().limits[row].least_end(y[row].sign())) y[row] = 0;
  }
  std::vector<Integer> weights;
  weights.reserve(uses_.size());
  for (std::size_t formula = 0; formula < circuit_.first_formula.back(); ++formula) {
    weights.push_back(uses_[formula].row == kNoRow ? Integer()
                                                   : -y[uses_[formula].row] * uses_[formula].entry);
  }
  for (const Integer& cost : costs_) weights.push_back(cost * multipliers.denominator);
  return weights;
}

ArgumentStep Master::step_of_multipliers(const Fractions& multipliers) const {
  ArgumentStep step;
  const Rational factor = unit(multipliers);
  for (const auto& [row, y] : std::views::zip(table_.rows, multipliers.numerators)) {
    if (!y.is_zero()) step.uses.emplace_back(row.constraint, factor * y / row.step);
  }
  return step;
}

bool Master::breaks_constraints(const Fractions& x) const {
  return !std::ranges::all_of(std::span(x.numerators).first(breakers_), &Integer::is_zero);
}

Rational Master::value_of(const Fractions& x) const {
  return solver_->program().cost_of(x) * step_ / table_.scale;
}

Population Master::population_of(const Fractions& x) const {
  Population population = circuit_.no_rows();
  for (std::size_t column = breakers_; column < x.numerators.size(); ++column) {
    if (!x.numerators[column].is_zero())
      circuit_.add_rows(population, *cells_[column - breakers_], x[column] / table_.scale);
  }
  return population;
}

}  // namespace fb
