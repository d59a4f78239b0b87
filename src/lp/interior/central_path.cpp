#include "lp/interior/central_path.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fb {
namespace {

StepLengths shortened(StepLengths lengths, double share) {
  return {std::min(1.0, share * lengths.primal), std::min(1.0, share * lengths.dual)};
}

int correctors_for(const FeatureMatrix& matrix, RowList rows) {
  const double factor = matrix.normal_work(rows) + static_cast<double>(Cholesky::work(rows.size()));
  const std::size_t solve = 4 * matrix.grid.transform_work() + rows.size() * rows.size() / 8;
  return static_cast<int>(std::clamp(std::log2(factor / static_cast<double>(solve)) + 1, 0.0, 5.0));
}

}  // namespace

CentralPath::CentralPath(const GridProgram& program, const CellSet& allowed, RowList rows,
                         GridScratch& scratch)
    : program_(program),
      allowed_(allowed),
      rows_(rows),
      scratch_(scratch),
      sides_(program, rows),
      cells_(program.matrix.grid.padded()),
      count_(cells_ + (sides_.count() + kCellPadding - 1) / kCellPadding * kCellPadding),
      live_cells_(static_cast<double>(count_cells(allowed))),
      side_weight_(std::max(1.0, live_cells_ / static_cast<double>(2 * sides_.count() + 2))),
      correctors_(correctors_for(program.matrix, rows)) {
  for (Buffer<double>* vector : {&weights_, &slacks_, &scratch_.reals}) vector->make_room(count_);
  for (Direction* direction : {&direction_, &trial_}) {
    direction->aims.make_room(count_);
    std::fill_n(direction->slack_changes.make_room(count_) + cells_, count_ - cells_, 0);
  }
}

PathPairs CentralPath::pairs(Direction& direction, std::size_t first, std::size_t count) {
  return {weights_.data() + first, slacks_.data() + first,
          direction.aimed ? direction.aims.data() + first : nullptr, direction.slack_changes.data() + first,
          count};
}

void CentralPath::start(const GridCost& cost, Budget& budget) {
  const FeatureMatrix& matrix = program_.matrix;
  const double weight = 1 / live_cells_;
  std::fill_n(weights_.data(), count_, 0);
  CellSums<double>::add_where(weights_.data(), cells_, allowed_.data(), weight);
  std::fill(slacks_.data() + cells_, slacks_.data() + count_, 1);
  std::vector<double> values(rows_.size());
  if (sides_.count() > 0) {
    std::copy_n(weights_.data(), cells_, scratch_.reals.data());
    values = matrix.multiply(scratch_.reals.data(), rows_, budget);
  }
  multipliers_ = cost.bare_multipliers();
  const std::vector<double> on_sides = sides_.start(values, weight * side_weight_, side_pairs(direction_));
  for (std::size_t k = 0; k < rows_.size(); ++k) multipliers_[rows_[k]] = on_sides[k];
  matrix.find_slacks(multipliers_, slacks_.data(), budget);
  const auto [least, greatest] = CellSums<double>::range_where(slacks_.data(), cells_, allowed_.data());
  const double shift = std::max(0.0, std::max(1.0, greatest - least) - least);
  multipliers_[program_.total_row] -= shift;
  sides_.lower_total_multiplier(shift, side_pairs(direction_));
  gap_ = 0;
  for (std::size_t i = 0; i < count_; ++i) {
    if (i < cells_) slacks_[i] = weights_[i] > 0 ? slacks_[i] + shift : 1;
    scratch_.reals[i] = weights_[i] / slacks_[i];
    gap_ += weights_[i] * slacks_[i];
  }
  budget.charge(8 * matrix.grid.pass_work());
  infeasibility_ = 1;
  crawling_ = false;
}

void CentralPath::solve(Direction& direction, Budget& budget) {
  const FeatureMatrix& matrix = program_.matrix;
  std::vector<double>& changes = direction.multiplier_changes = sides_.wanted_values(side_pairs(direction));
  if (direction.aimed) {
    const std::vector<double> values = matrix.multiply(scratch_.reals.data(), rows_, budget);
    for (std::size_t k = 0; k < values.size(); ++k) changes[k] -= values[k];
  }
  normal_.solve(changes, budget);
  std::vector<double> by_row(matrix.rows.size());
  for (std::size_t k = 0; k < changes.size(); ++k) by_row[rows_[k]] = changes[k];
  matrix.find_slacks(by_row, direction.slack_changes.data(), budget);
  sides_.find_changes(changes, side_pairs(direction));
  DirectionSums sums;
  for (const DirectionSums& part :
       map_chunks(budget.run(), count_, [&](std::size_t first, std::size_t count) {
         return measure_direction(pairs(direction, first, count));
       })) {
    sums = {std::min(sums.weight_fall, part.weight_fall), std::min(sums.slack_fall, part.slack_fall),
            sums.primal + part.primal, sums.dual + part.dual, sums.both + part.both};
  }
  budget.charge(4 * matrix.grid.pass_work());
  direction.sums = sums;
  direction.lengths = {1 / std::max(0.5, -sums.weight_fall), 1 / std::max(0.5, -sums.slack_fall)};
}

bool CentralPath::predict(Budget& budget) {
  constexpr double kTolerance = 1e-14;
  if (!(gap_ > 0) || !std::isfinite(gap_)) return false;
  if (!program_.matrix.normal_matrix(scratch_.reals.data(), rows_, normal_.matrix(), budget)) return false;
  direction_.aimed = false;
  sides_.add_to_diagonal(side_pairs(direction_), normal_.matrix());
  if (!normal_.factor(kTolerance, budget)) return false;
  solve(direction_, budget);
  const auto [primal, dual] = shortened(direction_.lengths, 1);
  const DirectionSums& sums = direction_.sums;
  predicted_share_ = 1 + (primal * sums.primal + dual * sums.dual + primal * dual * sums.both) / gap_;
  return std::isfinite(predicted_share_) && !budget.spent();
}

template <class Aim>
void CentralPath::set_aims(double target, const Run& run, Aim aim) {
  for_each_chunk(run, cells_, [&](std::size_t first, std::size_t count) {
    aim(pairs(direction_, first, count), target, first);
  });
  aim(pairs(direction_, cells_, count_ - cells_), target * side_weight_, cells_);
}

void CentralPath::correct_outliers(double target, Budget& budget) {
  constexpr double kFurther = 0.25;
  constexpr double kLeastGain = 0.02;
  for (int round = 0; round < std::max(correctors_, crawling_ ? 2 : 0) && !budget.spent(); ++round) {
    const StepLengths before = shortened(direction_.lengths, 1);
    if (before.primal + before.dual > 1.9) return;
    const StepLengths hoped = shortened({before.primal + kFurther, before.dual + kFurther}, 1);
    set_aims(target, budget.run(), [&](PathPairs part, double product, std::size_t first) {
      aim_at_outliers(part, product, hoped, trial_.aims.data() + first, scratch_.reals.data() + first);
    });
    trial_.aimed = true;
    solve(trial_, budget);
    const StepLengths after = shortened(trial_.lengths, 1);
    const double gain = after.primal + after.dual - before.primal - before.dual;
    if (gain > 0) std::swap(direction_, trial_);
    if (!(gain > kLeastGain)) return;
  }
}

void CentralPath::advance(Budget& budget) {
  const StepLengths predicted = shortened(direction_.lengths, 1);
  const double share = std::clamp(predicted_share_, 0.0, 1.0);
  const double target = std::min(crawling_ ? 0.9 : 0.1, share * share * share) * gap_ /
                        (live_cells_ + side_weight_ * static_cast<double>(sides_.count()));
  // The second-order term is that of a full step. After a short one it would throw the multipliers far off.
  const double second = std::min(1.0, 9 * predicted.primal * predicted.dual);
  set_aims(target, budget.run(), [&](PathPairs part, double product, std::size_t first) {
    aim_at_centre(part, product, second, direction_.aims.data() + first, scratch_.reals.data() + first);
  });
  direction_.aimed = true;
  solve(direction_, budget);
  correct_outliers(target, budget);
  const StepLengths step = shortened(direction_.lengths, std::clamp(1 - share, 0.9, 0.999));
  move(step, budget);
}

void CentralPath::move(StepLengths step, Budget& budget) {
  constexpr double kShortSteps = 0.15;
  gap_ = 0;
  for (const double part : map_chunks(budget.run(), count_, [&](std::size_t first, std::size_t count) {
         return take_step(pairs(direction_, first, count), step, scratch_.reals.data() + first);
       }))
    gap_ += part;
  budget.charge(3 * program_.matrix.grid.pass_work());
  for (std::size_t k = 0; k < rows_.size(); ++k)
    multipliers_[rows_[k]] += step.dual * direction_.multiplier_changes[k];
  infeasibility_ *= 1 - step.primal;
  crawling_ = step.primal + step.dual < kShortSteps;
}

// Tapia's indicator: the predictor takes away all of either a weight or its slack, whatever their scales.
Face CentralPath::face(Budget& budget) const {
  const double* changes = direction_.slack_changes.data();
  Face face{CellSet(allowed_.size())};
  for_each_chunk(budget.run(), cells_, [&](std::size_t first, std::size_t count) {
    for (std::size_t word = first / 64; 64 * word < first + count; ++word) {
      std::uint64_t bits = 0;
      for (std::size_t bit = 0; bit < std::min<std::size_t>(64, cells_ - 64 * word); ++bit)
        bits |= std::uint64_t{changes[64 * word + bit] < -0.5} << bit;
      face.cells[word] = bits;
    }
  });
  budget.charge(cells_);
  std::vector<bool> met;
  for (std::size_t side = 0; side < sides_.count(); ++side) met.push_back(changes[cells_ + side] >= -0.5);
  sides_.describe(met, face);
  return face;
}

}  // namespace fb
