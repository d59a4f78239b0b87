// A linear program over the cells found so far gives multipliers, and pricing looks for a cell that they
// undervalue. Whenever pricing is exact, the multipliers and its least reduced cost prove a bound, so the
// search can stop at any time; when it finds no cell, the program's optimum is that of all cells.
#include "bound/wide/column_engine.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "bound/wide/likely_clash.h"
#include "bound/wide/master.h"
#include "bound/wide/pricing.h"

namespace fb {
namespace {

using Stage = Master::Stage;

constexpr std::size_t kLeafAttributes = 6;
constexpr int kHighestPrice = 17;

class ColumnEngine final : public Engine {
 public:
  ColumnEngine(const Problem& problem, const Targets& targets, Budget& budget)
      : problem_(problem),
        circuit_(problem, targets, kLeafAttributes),
        walker_(circuit_),
        master_(problem, targets, circuit_, walker_),
        pricing_(circuit_, walker_, problem.formulae(targets.formulae), budget) {
    budget.charge(3000 * circuit_.parts.size());
    const GridCell first(circuit_.grid.axes.size());
    bool allowed = true;
    walker_.start(first, [&](std::uint32_t formula) { allowed = allowed && !circuit_.forbidden[formula]; });
    if (allowed) master_.add(first);
  }

  [[nodiscard]] bool slow() const override { return true; }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) override {
    objective_ = &objective;
    demand_ = &demand;
    minimum_ = {};
    known_ = objective.terms.empty() ? Rational() : demand.known_bound;
    if (!std::exchange(started_, true) && !pricing_.exact_is_cheap() && !circuit_.forbidding.empty()) {
      Budget part = budget.share(0.5);
      if (auto clash = find_likely_clash(problem_, circuit_, pricing_.sat(), part))
        return contradiction(std::move(*clash));
    }
    for (Rational price = first_price(); !objective.terms.empty() && price < kHighestPrice && !finished();
         price *= 4) {
      run_stage(Stage::lenient, budget, price);
    }
    if (!feasible_ && !minimum_.infeasible) run_stage(Stage::feasible, budget);
    if (feasible_ && !finished()) run_stage(Stage::strict, budget);
    if (feasible_ && !finished() && stage_ != Stage::feasible) salvage();
    if (demand.whole_rows) {
      if (minimum_.witness) minimum_.proposal = rounded_to_whole_rows(*minimum_.witness);
      minimum_.reached.reset();
      minimum_.witness.reset();
    }
    return std::move(minimum_);
  }

 private:
  [[nodiscard]] bool finished() const {
    return minimum_.infeasible || minimum_.ray || (minimum_.reached && minimum_.reached == known_);
  }

  // The longer the objective, the smaller the multipliers that share its weight.
  [[nodiscard]] Rational first_price() const {
    std::size_t atoms = 1;
    for (const auto& [target, coefficient] : objective_->terms) {
      for (const Circuit::Part& part : circuit_.parts)
        atoms += part.formula == circuit_.first_formula.back() + target ? part.axes.size() : 0;
    }
    return {8, std::bit_ceil(atoms)};
  }

  void run_stage(Stage stage, Budget& budget, const Rational& price = 1) {
    stage_ = stage;
    master_.set_objective(*objective_, stage, price);
    while (!budget.spent() && !finished()) {
      if (master_.solver().propose(budget) == Outcome::optimal && price_proposal(budget)) continue;
      // The lenient stage only gathers columns, unless they already fit.
      if (stage == Stage::lenient && !master_.proposed_value()) return;
      if (!finished() && !price_exact_solution(budget)) return;
    }
  }

  // True if it added columns.
  bool price_proposal(Budget& budget) {
    constexpr double kClose = 1e-9;
    const std::optional<double> value = master_.proposed_value();
    if (value && stage_ == Stage::feasible) return false;
    if (value && demand_->report) demand_->report(known_, Rational::from_double(*value));
    feasible_ = feasible_ || value.has_value();
    if (value && known_ && *value - known_->to_double() <= kClose * (1 + std::abs(*value))) return false;

    Fractions multipliers = master_.solver().simplest_multipliers();
    const std::vector<Integer> weights = master_.weights(multipliers);
    const std::size_t most = 8 + multipliers.numerators.size() / 4;
    std::size_t added = 0;
    for (const GridCell& cell : pricing_.guess(weights, master_.cells_in_use(), most, budget))
      added += master_.add(cell) ? 1 : 0;
    if (added > 0 && !pricing_.exact_is_cheap()) return true;
    constexpr int kToleranceBits = 27;
    const Integer threshold = -floor_divide(*std::ranges::max_element(weights, {}, &Integer::abs),
                                            Integer::power(2, kToleranceBits))
                                   .abs();
    return price_exactly(multipliers, weights,
                         multipliers.denominator.bits() > kToleranceBits ? threshold : 0, budget) ||
           added > 0;
  }

  // True if it added a column.
  bool price_exact_solution(Budget& budget) {
    Solution solution = master_.solver().accept(budget);
    if (solution.outcome == Outcome::infeasible) {
      // Floating point took the columns to fit, and they do not.
      feasible_ = false;
      run_stage(Stage::feasible, budget);
      if (feasible_) master_.set_objective(*objective_, stage_ = Stage::strict);
      return feasible_;
    }
    feasible_ = solution.point ? !master_.breaks_constraints(*solution.point) : feasible_;
    if (feasible_ && stage_ == Stage::feasible) return false;
    if (feasible_ && solution.point) record(*solution.point);
    if (solution.ray && stage_ == Stage::strict) minimum_.ray = master_.population_of(*solution.ray);
    if (finished() || solution.outcome != Outcome::optimal || !solution.bound) return false;
    Fractions& multipliers = solution.bound->multipliers;
    const std::vector<Integer> weights = master_.weights(multipliers);
    return price_exactly(multipliers, weights, 0, budget);
  }

  bool price_exactly(const Fractions& multipliers, const std::vector<Integer>& weights, Integer threshold,
                     Budget& budget) {
    ArgumentStep step = master_.step_of_multipliers(multipliers);
    Rational value;
    for (const auto& [constraint, y] : step.uses)
      value += y * (y.sign() > 0 ? constraint->range.lower : constraint->range.upper).value_or(0);
    const Constraint* total = problem_.total();
    const Rational rows = total != nullptr ? total->range.upper.value_or(0) : 0;
    // To show that nothing fits, it is enough that no cell is so cheap as to bring the bound down to 0.
    if (stage_ == Stage::feasible && value.sign() > 0 && rows.sign() > 0) {
      threshold = std::min(threshold, (-value / rows / master_.unit(multipliers)).floor() + 1);
    }
    const Pricing::Exact priced = pricing_.exact(weights, threshold, budget);
    if (priced.least && (priced.least->sign() >= 0 || total != nullptr)) {
      if (priced.least->sign() < 0) {
        step.uses.emplace_back(total, master_.unit(multipliers) * *priced.least);
        value += step.uses.back().second * rows;
      }
      step.by_sat = priced.by_sat;
      offer_bound(std::move(step), std::move(value));
    }
    return priced.cell && master_.add(*priced.cell);
  }

  [[nodiscard]] Argument argument_of(ArgumentStep step) const {
    if (!demand_->argument) return {};
    outweigh_forbidden_rows(step, circuit_.forbidding, size_of(objective_->coefficients()));
    return {std::move(step)};
  }

  [[nodiscard]] Minimum contradiction(ArgumentStep step) const {
    step.contradiction = true;
    return {.infeasible = true, .argument = argument_of(std::move(step))};
  }

  void offer_bound(ArgumentStep step, Rational value) {
    if (stage_ == Stage::feasible) {
      if (value.sign() > 0) minimum_ = contradiction(std::move(step));
    } else if (value > minimum_.bound) {
      known_ = std::max(known_, std::optional(value));
      minimum_.bound = std::move(value);
      minimum_.argument = argument_of(std::move(step));
    }
  }

  void record(const Fractions& x) {
    minimum_.reached = master_.value_of(x);
    if (demand_->witness || demand_->whole_rows) minimum_.witness = master_.population_of(x);
  }

  // The value reached so far counts only once it is exact, which is worth a moment even after a stop.
  void salvage() {
    const Run unhurried;
    Budget moment(unhurried, 400 * Budget::kMillisecond);
    const Solution solution = master_.solver().accept(moment);
    if (solution.point && !master_.breaks_constraints(*solution.point)) record(*solution.point);
  }

  const Problem& problem_;
  Circuit circuit_;
  CellWalker walker_;
  Master master_;
  Pricing pricing_;
  bool started_ = false;
  // The columns are believed to be enough to fit the constraints.
  bool feasible_ = false;
  // For the call in progress.
  const Objective* objective_ = nullptr;
  const Demand* demand_ = nullptr;
  Stage stage_ = Stage::lenient;
  std::optional<Rational> known_;
  Minimum minimum_;
};

}  // namespace

std::unique_ptr<Engine> make_column_engine(const Problem& problem, const Targets& targets, Budget& budget) {
  return std::make_unique<ColumnEngine>(problem, targets, budget);
}

}  // namespace fb
