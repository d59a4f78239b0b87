#include "bound/wide/sat_search.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "bound/wide/cost_limit.h"

namespace fb {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

// The weights as costs above 0, the dearest first, plus what every cell pays.
std::pair<std::vector<SoftLiteral>, Integer> soften(const Clauses& clauses,
                                                    std::span<const Integer> weights) {
  std::map<int, Integer> by_variable;
  Integer constant;
  for (std::size_t formula = 0; formula < weights.size(); ++formula) {
    if (weights[formula].is_zero()) continue;
    const int literal = clauses.literal_of(formula);
    by_variable[std::abs(literal)] += literal > 0 ? weights[formula] : -weights[formula];
    if (literal < 0) constant += weights[formula];
  }
  std::vector<SoftLiteral> soft;
  for (const auto& [variable, cost] : by_variable) {
    if (variable == Clauses::kTrue || cost.sign() < 0) constant += cost;
    if (variable != Clauses::kTrue && !cost.is_zero()) soft.push_back({cost.sign() * variable, cost.abs()});
  }
  std::ranges::stable_sort(soft, std::greater{}, &SoftLiteral::cost);
  return {std::move(soft), std::move(constant)};
}

// A tick is CaDiCaL's estimate of a cache line that propagation read.
std::int64_t work_of(const CaDiCaL::Solver& solver) {
  return 15 * solver.get_statistic_value("ticks") + 5000 * solver.get_statistic_value("conflicts");
}

// In rounds, between which the budget is polled.
int solve_within(CaDiCaL::Solver& solver, std::span<const int> assumed, std::int64_t conflicts,
                 std::size_t size, Budget& budget) {
  constexpr std::int64_t kConflictsPerRound = 1000;
  int result = 0;
  for (; result == 0 && conflicts > 0 && !budget.spent(); conflicts -= kConflictsPerRound) {
    const std::int64_t before = work_of(solver);
    for (const int literal : assumed) solver.assume(literal);
    solver.limit("conflicts", static_cast<int>(std::min(conflicts, kConflictsPerRound)));
    result = solver.solve();
    budget.charge(work_of(solver) - before + 20'000 + 10 * static_cast<std::int64_t>(size));
  }
  return result;
}

int solve_fully(CaDiCaL::Solver& solver, std::size_t size, Budget& budget) {
  return solve_within(solver, {}, INT64_MAX, size, budget);
}

}  // namespace

SatSearch::SatSearch(const Circuit& circuit, std::span<const Formula* const> formulae)
    : axes_(circuit.grid.axes.size()), clauses_(circuit, formulae) {}

SatSearch::~SatSearch() = default;

std::unique_ptr<CaDiCaL::Solver> SatSearch::fresh_solver() const {
  auto solver = std::make_unique<CaDiCaL::Solver>();
  solver->set("quiet", 1);
  // These would take variable numbers for themselves, or answer with a cell that ignores the phases.
  solver->set("factor", 0);
  solver->set("lucky", 0);
  // Most calls are short, and differ from the last by one assumption.
  solver->set("preprocesslight", 0);
  solver->set("ilb", 2);
  solver->resize(clauses_.variables());
  for (const int literal : clauses_.literals()) solver->add(literal);
  return solver;
}

GridCell SatSearch::cell_of(CaDiCaL::Solver& solver) const {
  GridCell cell(axes_);
  for (std::size_t axis = 0; axis < axes_; ++axis) {
    const std::vector<int>& values = clauses_.values_of(axis);
    const auto holds = [&](int literal) { return solver.val(literal) == literal; };
    cell[axis] = static_cast<std::uint32_t>(std::ranges::find_if(values, holds) - values.begin());
  }
  return cell;
}

std::optional<GridCell> SatSearch::greedy(std::span<const Integer> weights, Random& random, Budget& budget) {
  constexpr int kConflictsPerWish = 60;
  if (!quick_) quick_ = fresh_solver();
  std::vector<std::pair<double, int>> wishes;
  for (const auto& [literal, cost] : soften(clauses_, weights).first) {
    wishes.emplace_back(cost.to_double() * (1 + random.share()), -literal);
    quick_->phase(-literal);
  }
  std::ranges::sort(wishes, std::greater{});
  if (solve_fully(*quick_, clauses_.literals().size(), budget) != kSatisfiable) return std::nullopt;
  GridCell cell;
  std::vector<bool> met(wishes.size());
  const auto read_model = [&] {
    cell = cell_of(*quick_);
    for (std::size_t k = 0; k < wishes.size(); ++k)
      met[k] = quick_->val(wishes[k].second) == wishes[k].second;
  };
  read_model();
  std::vector<int> granted;
  for (std::size_t k = 0; k < wishes.size() && !budget.spent(); ++k) {
    granted.push_back(wishes[k].second);
    if (met[k]) continue;
    if (solve_within(*quick_, granted, kConflictsPerWish, clauses_.literals().size(), budget) ==
        kSatisfiable) {
      read_model();
    } else {
      granted.pop_back();
    }
  }
  return cell;
}

std::optional<std::vector<std::size_t>> SatSearch::clash_among(std::span<const Wish> wishes, int conflicts,
                                                               Budget& budget) {
  if (!quick_) quick_ = fresh_solver();
  std::vector<int> assumed;
  for (const auto [formula, holds] : wishes)
    assumed.push_back(holds ? clauses_.literal_of(formula) : -clauses_.literal_of(formula));
  if (solve_within(*quick_, assumed, conflicts, clauses_.literals().size(), budget) != kUnsatisfiable)
    return std::nullopt;
  std::vector<std::size_t> core;
  for (std::size_t k = 0; k < assumed.size(); ++k) {
    if (quick_->failed(assumed[k])) core.push_back(k);
  }
  return core;
}

SatSearch::Below SatSearch::below(std::span<const Integer> weights, const Integer& threshold,
                                  Budget& budget) const {
  const auto [soft, constant] = soften(clauses_, weights);
  if (constant >= threshold) return {true};
  CostLimit limit(soft, threshold - constant - 1, clauses_.variables());
  const std::unique_ptr<CaDiCaL::Solver> solver = fresh_solver();
  solver->connect_external_propagator(&limit);
  for (const SoftLiteral& entry : soft) {
    solver->add_observed_var(std::abs(entry.literal));
    solver->phase(-entry.literal);
  }
  const int result = solve_fully(*solver, clauses_.literals().size() + 20 * soft.size(), budget);
  return result == kSatisfiable ? Below{true, cell_of(*solver)} : Below{result == kUnsatisfiable};
}

}  // namespace fb
