#include "lp/lp_solver.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lp/dense_simplex.h"
#include "lp/highs_solver.h"
#include "lp/rationalise.h"

namespace fb {
namespace {

// A tableau is dense whatever the program was, so it loses to HiGHS on those that are sparse, long and wide.
bool suits_dense(const Program& program) {
  constexpr std::size_t kShortSide = 500;
  constexpr std::size_t kLargestTableau = 50'000'000;
  const std::size_t size = program.rows * program.columns();
  if (program.rows * std::min(program.columns(), 3 * program.rows) > kLargestTableau) return false;
  return std::min(program.rows, program.columns()) <= kShortSide || size <= 3 * kShortSide * kShortSide ||
         program.entry_rows.size() * 30 >= size;
}

}  // namespace

LpSolver::LpSolver(Program program, Method method, std::span<const std::uint32_t> first_columns)
    : program_(std::move(program)),
      scaled_(program_),
      dense_(method == Method::by_shape ? suits_dense(program_) : method == Method::dense) {
  proposer_ = dense_ ? std::make_unique<DenseSimplex>(scaled_, first_columns) : make_highs_solver(scaled_);
}

void LpSolver::set_limits(std::size_t variable, Limits limits) {
  program_.limits[variable] = std::move(limits);
  scaled_.read_limits(variable);
  proposer_->limits_changed(variable);
}

void LpSolver::set_cost(std::vector<Integer> cost) {
  program_.cost = std::move(cost);
  scaled_.read_costs();
  proposer_->costs_changed();
}

Outcome LpSolver::propose(Budget& budget) {
  proposed_ = proposer_->solve(budget);
  if (proposed_ == Outcome::unfinished && dense_ && !budget.spent()) {
    dense_ = false;
    proposer_ = make_highs_solver(scaled_);
    proposed_ = proposer_->solve(budget);
  }
  return proposed_;
}

std::vector<double> LpSolver::proposed_columns() const {
  std::vector<double> x = proposer_->column_values();
  const double scale = std::ldexp(1.0, std::min(scaled_.value_exponent(), 900));
  for (double& value : x) value *= scale;
  return x;
}

Fractions LpSolver::proposed_multipliers() const {
  constexpr int kBits = 44;
  const std::vector<double> y = proposer_->multipliers();
  int least = 0;
  for (std::size_t i = 0; i < y.size(); ++i) least = std::min(least, scaled_.multiplier_exponent(i));
  Fractions fixed{std::vector<Integer>(y.size()),
                  Integer::power(2, static_cast<std::uint64_t>(kBits - least))};
  for (std::size_t i = 0; i < y.size(); ++i) {
    const double scaled = y[i] * (std::int64_t{1} << kBits);
    if (scaled == 0 || !std::isfinite(scaled)) continue;
    fixed.numerators[i] = Integer::from_double(scaled);
    if (const int rest = scaled_.multiplier_exponent(i) - least; rest != 0) {
      fixed.numerators[i] *= Integer::power(2, static_cast<std::uint64_t>(rest));
    }
  }
  return fixed;
}

std::optional<DualBound> LpSolver::prove(Fractions multipliers) const {
  return (proposed_ == Outcome::infeasible ? prove_contradiction : prove_bound)(program_,
                                                                                std::move(multipliers));
}

std::optional<Fractions> LpSolver::guessed_multipliers() const {
  constexpr double kTolerance = 1e-10;
  std::vector<double> y = proposer_->multipliers();
  for (std::size_t i = 0; i < y.size(); ++i) {
    if (const int exponent = scaled_.multiplier_exponent(i); exponent != 0) y[i] = std::ldexp(y[i], exponent);
  }
  return rationalise(y, kTolerance);
}

Fractions LpSolver::simplest_multipliers() const {
  std::optional<Fractions> guess = guessed_multipliers();
  return guess ? std::move(*guess) : proposed_multipliers();
}

std::optional<DualBound> LpSolver::guessed_bound() const {
  std::optional<Fractions> guess = guessed_multipliers();
  return guess ? prove(std::move(*guess)) : std::nullopt;
}

std::optional<DualBound> LpSolver::proposed_bound(Budget& budget) const {
  budget.charge(3 * program_.entry_rows.size() + 20 * program_.variables());
  // Rounded multipliers need a cover to be repaired; guessed ones are usually exact.
  if (program_.cover_rows.empty()) {
    if (auto guessed = guessed_bound()) return guessed;
  }
  return prove(proposed_multipliers());
}

bool LpSolver::resolves_fractions() const {
  constexpr int kResolvedBits = 26;
  return scaled_.value_exponent() + ScaledProgram::kValueBits <= kResolvedBits;
}

Solution LpSolver::accept(Budget& budget) const {
  budget.charge(3 * program_.entry_rows.size() + 30 * program_.variables());
  if (proposed_ == Outcome::optimal || proposed_ == Outcome::infeasible) {
    std::optional<DualBound> bound = guessed_bound();
    if (!bound && proposed_ == Outcome::infeasible) bound = prove(proposed_multipliers());
    if (bound && bound->contradiction) return {Outcome::infeasible, std::move(bound)};
    // A loose tolerance forgives rounding, and a strict one finds larger denominators.
    const std::vector<double> x = bound ? proposed_columns() : std::vector<double>();
    for (const double tolerance : {1e-5, 1e-7, 1e-3}) {
      std::optional<Fractions> point =
          bound ? rationalise(x, std::ldexp(tolerance, scaled_.value_exponent())) : std::nullopt;
      if (bound && point && program_.cost_of(*point) == bound->value && program_.admits(*point)) {
        return {Outcome::optimal, std::move(bound), std::move(point)};
      }
    }
  }
  Solution solution = budget.spent() ? Solution{} : exact_simplex(program_, proposer_->basis(), budget);
  if (solution.outcome == Outcome::unfinished) solution.bound = prove_bound(program_, proposed_multipliers());
  return solution;
}

}  // namespace fb
