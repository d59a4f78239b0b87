#include "bound/program_engine.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "bound/tabulation.h"
#include "lp/presolve.h"
#include "lp/whole_search.h"

namespace fb {
namespace {

class ProgramEngine final : public Engine {
 public:
  ProgramEngine(const Problem& problem, const Targets& targets, CellSpace space)
      : problem_(problem),
        targets_(targets),
        space_(std::move(space)),
        table_(tabulate(problem, targets, space_)),
        presolve_(table_.program),
        solver_(std::move(table_.program)) {
    for (std::size_t row = 0; row < solver_.program().rows; ++row) {
      if (table_.rows[presolve_.original_variable(row)].pivotal) branch_rows_.push_back(row);
    }
  }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) override {
    set_objective(objective);
    Minimum minimum;
    WholeSolution found =
        demand.whole_rows ? solve_whole(demand, minimum, budget) : solve_fractional(minimum, budget);
    minimum.infeasible = found.infeasible;
    if (found.point) {
      minimum.reached = value_of(solver_.program().cost_of(*found.point));
      if (demand.witness) minimum.witness = population_of(std::move(*found.point), false);
    }
    if (found.ray) minimum.ray = population_of(std::move(*found.ray), true);
    if (demand.argument && !found.tree.empty()) minimum.argument = argument_of(found.tree);
    return minimum;
  }

 private:
  static constexpr std::size_t kRememberedPoints = 32;

  // A split on the way from the root to a leaf.
  struct Case {
    std::size_t variable;
    bool above;
  };

  void set_objective(const Objective& objective) {
    const LinearForm coefficients = objective.coefficients();
    step_ = step_of(coefficients);
    objective_size_ = size_of(coefficients);
    cost_.assign(space_.columns(), 0);
    for (const auto& [target, coefficient] : objective.terms) {
      const Integer entry = (coefficient / step_).numerator();
      for (const std::uint32_t column : space_.holders_of(table_.first_target + target))
        cost_[column] += entry;
    }
    fixed_cost_ = presolve_.fixed_cost(cost_);
    solver_.set_cost(presolve_.reduce_cost(cost_));
  }

  [[nodiscard]] Rational value_of(const Rational& cost) const {
    return (cost + fixed_cost_) * step_ / table_.scale;
  }
  [[nodiscard]] std::optional<Rational> value_of(const std::optional<Integer>& cost) const {
    return cost.transform([&](const Integer& whole) { return value_of(Rational(whole)); });
  }

  [[nodiscard]] Population population_of(Fractions x, bool direction) const {
    x = presolve_.restore_columns(std::move(x), direction);
    x.denominator *= table_.scale;
    return space_.assemble(x);
  }

  // In the form that a search for whole rows gives: a tree that is only a root.
  WholeSolution solve_fractional(Minimum& minimum, Budget& budget) {
    Solution solution = solver_.solve(budget);
    WholeSolution found{solution.outcome == Outcome::infeasible, std::nullopt, std::move(solution.point),
                        std::move(solution.ray)};
    if (solution.bound && !found.infeasible) minimum.bound = value_of(solution.bound->value);
    if (solution.bound)
      found.tree.push_back({.proof = std::make_shared<DualBound>(std::move(*solution.bound))});
    return found;
  }

  WholeSolution solve_whole(const Demand& demand, Minimum& minimum, Budget& budget) {
    WholeSearchOptions options{branch_rows_, std::nullopt, demand.argument, demand.whole_row_work};
    const auto cheapest = std::ranges::min_element(
        points_, {}, [&](const Fractions& x) { return solver_.program().cost_of(x); });
    if (cheapest != points_.end()) options.known = *cheapest;
    if (demand.report)
      options.report = [&](const auto& bound, const auto& best) {
        demand.report(value_of(bound), value_of(best));
      };
    WholeSolution found = search_whole(solver_, std::move(options), budget);
    minimum.bound = value_of(found.bound);
    if (found.point && (cheapest == points_.end() || cheapest->numerators != found.point->numerators)) {
      if (points_.size() == kRememberedPoints) points_.pop_front();
      points_.push_back(*found.point);
    }
    return found;
  }

  [[nodiscard]] Argument argument_of(const std::vector<SearchNode>& tree) const {
    Argument argument;
    std::vector<Case> path;
    std::vector<std::pair<std::uint32_t, std::size_t>> pending{{0, 0}};
    while (!pending.empty()) {
      const auto [number, depth] = pending.back();
      pending.pop_back();
      const SearchNode& node = tree[number];
      path.resize(depth);
      if (depth > 0) path.back() = {tree[node.parent].variable, number != tree[node.parent].first_child};
      if (node.first_child == 0) {
        argument.push_back(leaf_step(*node.proof, path));
        continue;
      }
      argument.push_back(split_step(node));
      if (!argument.back().split) return {};
      pending.emplace_back(node.first_child + 1, depth + 1);
      pending.emplace_back(node.first_child, depth + 1);
    }
    return argument;
  }

  [[nodiscard]] ArgumentStep split_step(const SearchNode& node) const {
    const std::size_t variable = presolve_.original_variable(node.variable);
    if (variable >= table_.rows.size())
      return {space_.describe(variable - table_.rows.size()), node.threshold};
    const std::size_t formula = table_.rows[variable].pivotal.value_or(0);
    std::vector<Integer> row(space_.columns());
    for (const std::uint32_t column : space_.holders_of(formula)) row[column] = 1;
    return {*problem_.formulae(targets_.formulae)[formula], node.threshold + presolve_.fixed_cost(row)};
  }

  [[nodiscard]] ArgumentStep leaf_step(const DualBound& proof, const std::vector<Case>& path) const {
    const Program& program = solver_.program();
    const Rational unit = step_ / proof.multipliers.denominator;
    ArgumentStep step{.contradiction = proof.contradiction};
    std::vector<Integer> cost(cost_.size());
    for (std::size_t j = 0; j < cost.size() && !proof.contradiction; ++j)
      cost[j] = cost_[j] * proof.multipliers.denominator;
    // The deepest split on a variable is the tightest, and takes all of its multiplier.
    std::vector<bool> taken(program.variables());
    for (std::size_t depth = path.size(); depth-- > 0;) {
      const auto [variable, above] = path[depth];
      const bool row = variable < program.rows;
      const Integer factor = row ? proof.multipliers.numerators[variable]
                                 : reduced_cost(program, proof, variable - program.rows);
      if (taken[variable] || factor.sign() != (above ? 1 : -1)) continue;
      taken[variable] = true;
      step.cases.emplace_back(depth, unit * factor);
      if (!row) cost[presolve_.original_variable(variable) - table_.rows.size()] -= factor;
    }
    const std::vector<Integer> y = presolve_.restore_multipliers(proof.multipliers.numerators, cost);
    for (std::size_t i = 0; i < y.size(); ++i) {
      const Tabulation::Row& row = table_.rows[i];
      if (row.constraint != nullptr && !y[i].is_zero())
        step.uses.emplace_back(row.constraint, unit * y[i] / row.step);
    }
    outweigh_forbidden_rows(step, space_.forbidding, objective_size_);
    return step;
  }

  const Problem& problem_;
  const Targets& targets_;
  CellSpace space_;
  Tabulation table_;
  Presolve presolve_;
  LpSolver solver_;
  std::vector<std::size_t> branch_rows_;
  // Whole solutions found so far. One of them often settles the next objective too.
  std::deque<Fractions> points_;
  // The objective is step_ times cost_, which is by column before presolve.
  std::vector<Integer> cost_;
  Rational step_;
  Rational objective_size_;
  Integer fixed_cost_;
};

}  // namespace

std::unique_ptr<Engine> make_program_engine(const Problem& problem, const Targets& targets, CellSpace space) {
  return std::make_unique<ProgramEngine>(problem, targets, std::move(space));
}

}  // namespace fb
