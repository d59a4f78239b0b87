#include "lp/interior/face.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lp/interior/exact_slacks.h"

namespace fb {

Integer Face::value_of(const FeatureRow::Terms& sum) const {
  Integer value;
  for (const auto& [place, weight] : sum) value.add_product(values[place], weight);
  return value;
}

bool FaceSolver::choose(Face face, Budget& budget) {
  face_ = std::move(face);
  return gram_.build(face_.cells, face_.rows, scratch_, budget);
}

void FaceSolver::remove_slacks(std::vector<double>& multipliers, Budget& budget) {
  const FeatureMatrix& matrix = program_.matrix;
  double* slacks = scratch_.reals.data();
  matrix.find_slacks(multipliers, slacks, budget);
  CellSums<double>::keep_where(slacks, matrix.grid.padded(), face_.cells.data());
  std::vector<double> changes = matrix.multiply(slacks, face_.rows, budget);
  gram_.factor().solve(changes, budget);
  for (std::size_t k = 0; k < changes.size(); ++k) multipliers[face_.rows[k]] += changes[k];
}

std::optional<FaceBound> FaceSolver::prove(Fractions multipliers, const CellSet& allowed, Budget& budget) {
  std::vector<Integer>& y = multipliers.numerators;
  value_at_limits(program_, y);
  const ExactSlacks slacks(program_.matrix, y, scratch_, budget);
  // The cost is y . A x + slacks . x, and y is 0 on the loose rows.
  const Integer most_weight = program_.total().upper.value_or(program_.unit() * 4);
  Integer ceiling = std::max(slacks.range(face_.cells).second, Integer(0)) * most_weight;
  for (std::size_t k = 0; k < face_.rows.size(); ++k) ceiling.add_product(y[face_.rows[k]], face_.values[k]);
  Rational most(std::move(ceiling), multipliers.denominator);
  std::optional<DualBound> bound =
      repair_with_total(program_, std::move(multipliers), slacks.range(allowed).first);
  if (!bound) return std::nullopt;
  return FaceBound{std::move(*bound), std::move(most)};
}

std::optional<FaceBound> FaceSolver::bound(const GridCost& cost, std::vector<double> multipliers,
                                           const CellSet& allowed, Budget& budget) {
  constexpr double kCoarseSteps = 256;
  for (const std::uint32_t row : face_.loose) multipliers[row] = 0;
  std::optional<FaceBound> best;
  // True once nothing better can be found.
  const auto offer = [&](std::optional<Fractions> exact) {
    std::optional<FaceBound> found = exact ? prove(std::move(*exact), allowed, budget) : std::nullopt;
    if (found && best) {
      best->ceiling = std::min(best->ceiling, found->ceiling);
      if (found->bound.value > best->bound.value) best->bound = std::move(found->bound);
    } else if (found) {
      best = std::move(found);
    }
    return best && best->bound.value >= best->ceiling;
  };
  // The face leaves the multipliers of dependent rows open. With simple ones, the others may be simple too.
  std::vector<double> coarse = multipliers;
  for (std::size_t k = 0; k < face_.rows.size(); ++k) {
    double& multiplier = coarse[face_.rows[k]];
    if (gram_.factor().left_out(k)) multiplier = std::rint(multiplier * kCoarseSteps) / kCoarseSteps;
  }
  if (coarse != multipliers) {
    for (int round = 0; round < 2; ++round) remove_slacks(coarse, budget);
    if (offer(cost.snapped(std::move(coarse)))) return best;
  }
  remove_slacks(multipliers, budget);
  if (!offer(cost.snapped(multipliers))) offer(cost.fixed_point(multipliers));
  return best;
}

bool FaceSolver::add_to_weights(const double* amounts, double factor, Budget& budget) {
  struct Part {
    std::int64_t least = kOne;
    __int128 sum = 0;
  };
  constexpr auto kLargest = static_cast<double>(2 * kOne);
  const std::size_t cells = program_.matrix.grid.cells();
  budget.charge(cells);
  Part whole;
  for (const Part& part : map_chunks(budget.run(), cells, [&](std::size_t first, std::size_t count) {
         Part own;
         for (std::size_t word = first / 64; 64 * word < first + count; ++word) {
           for (std::uint64_t bits = face_.cells[word]; bits != 0; bits &= bits - 1) {
             const std::size_t cell = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
             const double amount = amounts[cell] * factor;
             weights_[cell] += std::abs(amount) < kLargest
                                   ? static_cast<std::int64_t>(amount + std::copysign(0.5, amount))
                                   : -2 * kOne;
             own.least = std::min(own.least, weights_[cell]);
             own.sum += weights_[cell];
           }
         }
         return own;
       })) {
    whole = {std::min(whole.least, part.least), whole.sum + part.sum};
  }
  least_weight_ = whole.least;
  return whole.least > 0 && whole.sum < 2 * kOne;
}

std::vector<Integer> FaceSolver::row_values(RowList rows, Budget& budget) {
  const std::size_t padded = program_.matrix.grid.padded();
  std::copy_n(weights_.data(), padded, scratch_.integers.make_room(padded));
  std::vector<Integer> values;
  for (const __int128 value : program_.matrix.multiply(scratch_.integers.data(), rows, budget))
    values.push_back(Integer::from_wide(value));
  return values;
}

bool FaceSolver::project(const double* weights, Budget& budget) {
  constexpr int kMostRounds = 3;
  // As shares of the unit.
  constexpr double kSettled = 1e-14;
  constexpr double kFitting = 1e-11;
  const FeatureMatrix& matrix = program_.matrix;
  std::fill_n(weights_.make_room(matrix.grid.padded()), matrix.grid.padded(), 0);
  if (!add_to_weights(weights, kOne, budget)) return false;
  const Integer unit = program_.unit();
  std::vector<Integer> wanted;
  for (const Integer& value : face_.values) wanted.push_back(floor_divide(value * kOne, unit));
  for (int round = 0; !budget.spent(); ++round) {
    errors_ = row_values(face_.rows, budget);
    std::vector<double> residuals;
    double largest = 0;
    for (std::size_t k = 0; k < errors_.size(); ++k) {
      const Integer excess = errors_[k] - wanted[k];
      errors_[k] = excess.abs() + 1;
      residuals.push_back(excess.to_double());
      const auto size = static_cast<double>(1 + matrix.rows[face_.rows[k]].size());
      largest = std::max(largest, std::abs(residuals[k]) / size / kOne);
    }
    if (round > 0 && (largest < kSettled || largest > kFitting || round == kMostRounds))
      return largest < kFitting;
    gram_.factor().solve(residuals, budget);
    std::vector<double> multipliers(matrix.rows.size());
    for (std::size_t k = 0; k < residuals.size(); ++k) multipliers[face_.rows[k]] = residuals[k];
    matrix.find_slacks(multipliers, scratch_.reals.data(), budget);
    if (!add_to_weights(scratch_.reals.data(), 1, budget)) return false;
  }
  return false;
}

bool FaceSolver::loose_rows_hold(const Integer& reach, Budget& budget) {
  if (face_.loose.empty()) return true;
  // The most that a change of that length can add up to.
  const Integer sum = reach * (static_cast<std::int64_t>(std::sqrt(count_cells(face_.cells))) + 1);
  const Integer unit = program_.unit();
  const std::vector<Integer> values = row_values(face_.loose, budget);
  for (std::size_t k = 0; k < values.size(); ++k) {
    const std::uint32_t row = face_.loose[k];
    const Integer margin = sum * program_.matrix.rows[row].size();
    for (const Integer& value : {values[k] - margin, values[k] + margin}) {
      if (program_.limits[row].violation(value * unit, kOne) != 0) return false;
    }
  }
  return true;
}

bool FaceSolver::has_solution(Budget& budget) {
  for (std::size_t k = 0; k < face_.rows.size(); ++k) {
    if (program_.limits[face_.rows[k]].violation(face_.values[k], 1) != 0) return false;
    if (!gram_.factor().left_out(k)) continue;
    const std::optional<FeatureRow::Terms> sum = gram_.dependence(k, budget);
    if (!sum || !face_.value_of(*sum).is_zero() || budget.spent()) return false;
  }
  const std::optional<Integer> reach = gram_.reach(errors_, budget);
  return reach && *reach <= least_weight_ && loose_rows_hold(*reach, budget);
}

}  // namespace fb
