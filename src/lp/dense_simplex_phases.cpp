#include <algorithm>
#include <cmath>

#include "lp/dense_simplex.h"

namespace fb {

// Ends `done` at a feasible basis, or `blocked` with multipliers that should prove that there is none.
DenseSimplex::Phase DenseSimplex::dual_phase(Budget& budget) {
  // The costs of this phase are made up in any case, so much of them is given up for large pivots.
  constexpr double kSlack = kPerturbation / 3;
  if (!steepest_violation(basics(), nullptr, kPrimalTolerance)) return Phase::done;
  tableau_.keep_norms(false);
  for (std::size_t slot = 0; slot < tableau_.slots(); ++slot) perturb_cost(slot, kPerturbation);
  constexpr std::size_t kPivotsPerWeighing = 3;
  for (std::size_t pivots = 0;; ++pivots) {
    // Weighing the rows costs as much as a pivot, and slightly stale weights choose nearly as well.
    if (pivots % kPivotsPerWeighing == 0) {
      std::ranges::fill(scratch_, 0.0);
      add_squared_columns(tableau_.columns(), moves_.data(), scratch_.data());
    }
    const std::optional<std::size_t> row = steepest_violation(basics(), scratch_.data(), kPrimalTolerance);
    if (!row) break;
    if (const auto reason = interruption(budget)) return *reason;
    const bool rises = values_[*row] < lower_[*row];
    const double sign = rises ? 1 : -1;
    const std::vector<double>& entries = tableau_.read_row(*row);
    if (const auto slot = first_to_block(costs(), entries.data(), -sign, kPivotTolerance, kSlack)) {
      // Every step must gain something, or the method could cycle.
      if (reduced_costs_[*slot] * moves_[*slot] <= 0) perturb_cost(*slot, kPerturbation / 100);
      const double gap = (rises ? lower_[*row] : upper_[*row]) - values_[*row];
      exchange(*row, *slot, gap / entries[*slot], rises ? Place::lower : Place::upper);
      continue;
    }
    read_multipliers(entries, -sign);
    if (tableau_.basic(*row) < tableau_.rows()) multipliers_[tableau_.basic(*row)] = sign;
    if (!sift(false, budget)) return Phase::blocked;
  }
  load_reduced_costs();
  return Phase::done;
}

// Gives a reduced cost the sign that the dual method needs, and breaks its ties.
void DenseSimplex::perturb_cost(std::size_t slot, double size) {
  const double move = cost_lower_[slot] == cost_upper_[slot] ? 0 : moves_[slot];
  reduced_costs_[slot] = move * (std::max(0.0, move * reduced_costs_[slot]) + size * random_share());
}

// Ends `done` at an optimal basis, or `blocked` if the cost falls without end.
DenseSimplex::Phase DenseSimplex::primal_phase(Budget& budget) {
  constexpr std::size_t kStallLimit = 30;
  std::size_t stalled = 0;
  tableau_.keep_norms(true);
  for (;;) {
    const std::optional<std::size_t> slot =
        steepest_violation(costs(), tableau_.norms().data(), kDualTolerance);
    if (!slot) {
      read_multipliers(reduced_costs_, 1);
      if (sift(true, budget)) continue;
      return Phase::done;
    }
    if (const auto reason = interruption(budget)) return *reason;

    const double sign = reduced_costs_[*slot] < 0 ? 1 : -1;
    const std::uint32_t entering = tableau_.nonbasic(*slot);
    const double own_room = sign > 0 ? program_.upper(entering) - slot_values_[*slot]
                                     : slot_values_[*slot] - program_.lower(entering);
    const std::optional<std::size_t> row =
        first_to_block(basics(), tableau_.column(*slot), sign, kPivotTolerance, kPrimalTolerance / 2);
    const double rate = row ? sign * tableau_.column(*slot)[*row] : 0;
    const double length =
        row ? std::max(0.0, ((rate > 0 ? upper_[*row] : lower_[*row]) - values_[*row]) / rate) : own_room;
    if (std::isinf(length)) return Phase::blocked;
    if (own_room <= length || !row) {
      move_along(*slot, sign * own_room);
      places_[entering] = sign > 0 ? Place::upper : Place::lower;
      load_slot(*slot);
      continue;
    }
    tableau_.read_row(*row);
    exchange(*row, *slot, sign * length, rate > 0 ? Place::upper : Place::lower);
    stalled = length > kPrimalTolerance ? 0 : stalled + 1;
    if (stalled == kStallLimit) {
      widen_limits();
      stalled = 0;
    }
  }
}

// Breaks the ties of a degenerate vertex, so that the method cannot cycle there.
void DenseSimplex::widen_limits() {
  constexpr double kWidening = 200 * kPrimalTolerance;
  for (std::size_t row = 0; row < tableau_.rows(); ++row) {
    lower_[row] -= kWidening * random_share();
    upper_[row] += kWidening * random_share();
  }
  widened_ = true;
}

}  // namespace fb
