#include <algorithm>
#include <cmath>
#include <limits>

#include "lp/dense_simplex.h"

namespace fb {

// Ends `done` at an optimal basis, or `blocked` if the cost falls without end.
DenseSimplex::Phase DenseSimplex::primal_phase(Budget& budget) {
  constexpr std::size_t kStallLimit = 30;
  std::size_t stalled = 0;
  for (;;) {
    for (std::size_t slot = 0; slot < tableau_.slots(); ++slot) {
      if (places_[tableau_.nonbasic(slot)] == Place::zero)
        moves_[slot] = -std::copysign(1.0, reduced_costs_[slot]);
    }
    const std::optional<std::size_t> slot = primal_entering_slot();
    if (!slot) {
      read_multipliers(reduced_costs_, 1);
      if (sift(true, budget)) continue;
      return Phase::done;
    }
    if (const auto reason = interruption(budget)) return *reason;

    const double sign = moves_[*slot];
    const std::uint32_t entering = tableau_.nonbasic(*slot);
    const double own_room = sign > 0 ? program_.upper(entering) - slot_values_[*slot]
                                     : slot_values_[*slot] - program_.lower(entering);
    const std::optional<std::size_t> row = primal_leaving_row(*slot, sign);
    const double rate = row ? sign * tableau_.column(*slot)[*row] : 0;
    const double length =
        row ? std::max(0.0, ((rate > 0 ? upper_[*row] : lower_[*row]) - values_[*row]) / rate) : own_room;
    if (std::isinf(length)) return Phase::blocked;
    if (own_room <= length) {
      const double step = sign * own_room;
      add_weighted_columns({tableau_.columns().data + *slot * tableau_.height(), tableau_.height(), 1}, &step,
                           values_.data());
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

std::optional<std::size_t> DenseSimplex::primal_entering_slot() const {
  std::size_t best = 0;
  double steepest = 0;
  for (std::size_t slot = 0; slot < tableau_.slots(); ++slot) {
    const double gain = std::max(0.0, -moves_[slot] * reduced_costs_[slot] - kDualTolerance);
    const double length = 1 + tableau_.norm(slot);
    if (gain * gain > steepest * length) {
      steepest = gain * gain / length;
      best = slot;
    }
  }
  return steepest > 0 ? std::optional(best) : std::nullopt;
}

// Harris's two passes: the largest pivot among those that leave no value far outside its limits.
std::optional<std::size_t> DenseSimplex::primal_leaving_row(std::size_t slot, double sign) {
  const double* column = tableau_.column(slot);
  double longest = std::numeric_limits<double>::infinity();
  for (std::size_t row = 0; row < tableau_.rows(); ++row) {
    const double rate = std::abs(column[row]);
    scratch_[row] = sign * column[row] > 0 ? upper_[row] - values_[row] : values_[row] - lower_[row];
    const double room = std::max(0.0, scratch_[row] + kPrimalTolerance / 2);
    if (rate > kPivotTolerance && room < longest * rate) longest = room / rate;
  }
  if (std::isinf(longest)) return std::nullopt;
  std::optional<std::size_t> best;
  double largest = kPivotTolerance;
  for (std::size_t row = 0; row < tableau_.rows(); ++row) {
    const double rate = std::abs(column[row]);
    if (rate > largest && scratch_[row] <= longest * rate) {
      largest = rate;
      best = row;
    }
  }
  return best;
}

}  // namespace fb
