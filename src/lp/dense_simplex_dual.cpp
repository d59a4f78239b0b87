#include <algorithm>
#include <cmath>
#include <limits>

#include "lp/dense_simplex.h"

namespace fb {

// Ends `done` at a feasible basis, or `blocked` with multipliers that should prove that there is none.
DenseSimplex::Phase DenseSimplex::dual_phase(Budget& budget) {
  bool perturbed = false;
  while (const std::optional<std::size_t> row = dual_leaving_row()) {
    if (!perturbed) perturb_costs(0);
    perturbed = true;
    if (const auto reason = interruption(budget)) return *reason;
    const bool rises = values_[*row] < lower_[*row];
    const double sign = rises ? 1 : -1;
    const std::vector<double>& entries = tableau_.read_row(*row);
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
      if (places_[tableau_.nonbasic(slot)] == Place::zero)
        moves_[slot] = std::copysign(1.0, sign * entries[slot]);
    }
    if (const std::optional<std::size_t> slot = dual_entering_slot(entries, sign)) {
      if (reduced_costs_[*slot] * moves_[*slot] < 0) reduced_costs_[*slot] = 0;
      const double gap = (rises ? lower_[*row] : upper_[*row]) - values_[*row];
      exchange(*row, *slot, gap / entries[*slot], rises ? Place::lower : Place::upper);
      continue;
    }
    read_multipliers(entries, -sign);
    if (tableau_.basic(*row) < tableau_.rows()) multipliers_[tableau_.basic(*row)] = sign;
    if (!sift(false, budget)) return Phase::blocked;
  }
  if (perturbed) load_reduced_costs();
  return Phase::done;
}

// Gives every reduced cost the sign that the dual method needs, and breaks their ties.
void DenseSimplex::perturb_costs(std::size_t first_slot) {
  constexpr double kPerturbation = 1e-3;
  for (std::size_t slot = first_slot; slot < tableau_.slots(); ++slot) {
    const double move = moves_[slot];
    reduced_costs_[slot] =
        move * (std::max(0.0, move * reduced_costs_[slot]) + kPerturbation * random_share());
  }
}

std::optional<std::size_t> DenseSimplex::dual_leaving_row() {
  const auto violation = [&](std::size_t row) {
    return std::max(lower_[row] - values_[row], values_[row] - upper_[row]);
  };
  candidates_.clear();
  for (std::uint32_t row = 0; row < tableau_.rows(); ++row) {
    if (violation(row) > kPrimalTolerance) candidates_.push_back(row);
  }
  if (candidates_.empty()) return std::nullopt;
  if (candidates_.size() == 1) return candidates_[0];
  std::ranges::fill(scratch_, 0.0);
  add_squared_columns(tableau_.columns(), moves_.data(), scratch_.data());
  return std::ranges::max(candidates_, {}, [&](std::uint32_t row) {
    return violation(row) * violation(row) / (1 + scratch_[row]);
  });
}

// Harris's two passes: the largest pivot among those that leave no reduced cost far wrong.
std::optional<std::size_t> DenseSimplex::dual_entering_slot(const std::vector<double>& row,
                                                            double sign) const {
  double longest = std::numeric_limits<double>::infinity();
  for (std::size_t slot = 0; slot < row.size(); ++slot) {
    const double rate = sign * moves_[slot] * row[slot];
    const double room = std::max(0.0, moves_[slot] * reduced_costs_[slot]) + 100 * kDualTolerance;
    if (rate > kPivotTolerance && room < longest * rate) longest = room / rate;
  }
  std::optional<std::size_t> best;
  double largest = kPivotTolerance;
  for (std::size_t slot = 0; slot < row.size(); ++slot) {
    const double rate = sign * moves_[slot] * row[slot];
    if (rate > largest && moves_[slot] * reduced_costs_[slot] <= longest * rate) {
      largest = rate;
      best = slot;
    }
  }
  return best;
}

}  // namespace fb
