#include "lp/interior/maximum_entropy.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lp/interior/live_part.h"
#include "lp/interior/row_sides.h"

namespace fb {
namespace {

constexpr int kMostNewtonSteps = 200;
// The end: Newton's decrement and the sum of the sides' products are below this, and then the limits must
// hold.
constexpr double kSettled = 1e-9;
constexpr double kMostViolation = 1e-7;

class EntropyFit {
 public:
  EntropyFit(const GridProgram& program, const LivePart& live, GridScratch& scratch, Budget& budget)
      : matrix_(program.matrix),
        live_(live),
        budget_(budget),
        sides_(program, live.rows),
        cells_(matrix_.grid.padded()),
        scratch_(scratch.reals.make_room(cells_)) {
    for (Buffer<double>* vector : {&logarithms_, &changes_, &weights_}) vector->make_room(cells_);
    const std::size_t count = (sides_.count() + kCellPadding) / kCellPadding * kCellPadding;
    double* storage = side_storage_.make_room(5 * count);
    std::fill_n(storage, 5 * count, 0);
    pairs_ = {storage, storage + count, storage + 2 * count, storage + 3 * count, count};
    unused_ = storage + 4 * count;
    std::fill_n(pairs_.slacks, count, 1);
  }

  // `multipliers` has the prior, by row of the matrix.
  bool solve(std::vector<double> multipliers) {
    start(std::move(multipliers));
    double length = 0;
    for (int step = 0; step < kMostNewtonSteps && !budget_.spent(); ++step) {
      // The barrier falls only as fast as the steps keep up with it.
      const double share = std::max(0.02, std::pow(1 - std::min(length, 1.0), 2));
      barrier_ = std::max(share * gap_, kSettled / 10) /
                 static_cast<double>(std::max<std::size_t>(1, sides_.count()));
      if (!find_direction()) return false;
      length = move();
      if (length == 0 || (decrement_ < kSettled && gap_ < kSettled)) break;
    }
    return decrement_ < kMostViolation && gap_ < kMostViolation &&
           sides_.violation(values(live_.rows)) < kMostViolation;
  }

  std::vector<double> values(RowList rows) {
    std::copy_n(weights_.data(), cells_, scratch_);
    return matrix_.multiply(scratch_, rows, budget_);
  }

 private:
  void start(std::vector<double> multipliers) {
    constexpr double kFirstGap = 0.01;
    constexpr double kNever = -1e100;
    gap_ = sides_.count() == 0 ? 0 : kFirstGap;
    const std::vector<double> on_sides = sides_.start(
        std::vector<double>(live_.rows.size()), kFirstGap / static_cast<double>(sides_.count() + 1), pairs_);
    for (std::size_t k = 0; k < on_sides.size(); ++k) multipliers[live_.rows[k]] = on_sides[k];
    for (double& multiplier : multipliers) multiplier = -multiplier;
    matrix_.find_slacks(multipliers, scratch_, budget_);
    const double greatest = CellSums<double>::range_where(scratch_, cells_, live_.cells.data()).second;
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      logarithms_[cell] = has_cell(live_.cells, cell) ? scratch_[cell] - greatest : kNever;
      changes_[cell] = -1;
    }
    const double scale = std::log(weigh(0));
    sum_ = weigh(scale);
    commit(scale);
  }

  // Sets the weights to those after a step of this length, and returns their sum.
  double weigh(double length) {
    budget_.charge(6 * matrix_.grid.pass_work());
    const std::vector<double> sums =
        map_chunks(budget_.run(), cells_, [&](std::size_t first, std::size_t count) {
          return exponentiate(&logarithms_[first], &changes_[first], length, &weights_[first], count);
        });
    return std::ranges::fold_left(sums, 0.0, std::plus{});
  }

  void commit(double length) {
    for (std::size_t cell = 0; cell < cells_; ++cell) logarithms_[cell] += length * changes_[cell];
  }

  bool find_direction() {
    constexpr double kTolerance = 1e-13;
    aim_at_centre(pairs_, barrier_, 0, pairs_.aims, unused_);
    std::vector<double> residuals = sides_.wanted_values(pairs_);
    const std::vector<double> now = values(live_.rows);
    for (std::size_t k = 0; k < now.size(); ++k) residuals[k] -= now[k];
    std::copy_n(weights_.data(), cells_, scratch_);
    if (!matrix_.normal_matrix(scratch_, live_.rows, normal_.matrix(), budget_)) return false;
    sides_.add_to_diagonal(pairs_, normal_.matrix());
    if (!normal_.factor(kTolerance, budget_)) return false;
    std::vector<double> changes = residuals;
    normal_.solve(changes, budget_);
    decrement_ = std::inner_product(changes.begin(), changes.end(), residuals.begin(), 0.0);
    std::vector<double> by_row(matrix_.rows.size());
    for (std::size_t k = 0; k < changes.size(); ++k) by_row[live_.rows[k]] = -changes[k];
    matrix_.find_slacks(by_row, changes_.data(), budget_);
    sides_.find_changes(changes, pairs_);
    falls_ = measure_direction(pairs_);
    gain_ = sides_.gain_at_limits(changes, pairs_);
    return std::isfinite(decrement_);
  }

  // How much a step changes the dual with its barrier.
  double dual_change(double length) {
    double change = weigh(length) - sum_ - length * gain_;
    for (std::size_t side = 0; side < sides_.count(); ++side)
      change -= barrier_ * std::log1p(length * pairs_.slack_changes[side]);
    return change;
  }

  // Returns the length of the step, or 0 if none helps.
  double move() {
    constexpr double kRounding = 1e-13;
    constexpr double kShortest = 1e-9;
    constexpr double kLongest = 8;
    const auto room = [](double fall) { return 0.99 / std::max(-fall, 0.99 / kLongest); };
    const double longest = room(falls_.slack_fall);
    double length = std::min(1.0, longest);
    double change = dual_change(length);
    while (!(change < kRounding - 0.1 * length * decrement_)) {
      length /= 2;
      if (length < kShortest) return weigh(0), 0;
      change = dual_change(length);
    }
    // Weights that must vanish fall only by a factor of e in a step, and it gains more than Newton expects.
    // A longer step only mirrors the other errors, so the last is a plain one.
    while (change < -0.55 * length * decrement_ && decrement_ >= kSettled && 2 * length <= longest) {
      const double further = dual_change(2 * length);
      if (!(further < change)) break;
      length *= 2;
      change = further;
    }
    sum_ = weigh(length);
    commit(length);
    gap_ = take_step(pairs_, {std::min(1.0, room(falls_.weight_fall)), length}, unused_);
    return length;
  }

  const FeatureMatrix& matrix_;
  const LivePart& live_;
  Budget& budget_;
  RowSides sides_;
  std::size_t cells_;
  double* scratch_;
  Buffer<double> logarithms_;
  Buffer<double> changes_;
  Buffer<double> weights_;
  Buffer<double> side_storage_;
  PathPairs pairs_{};
  double* unused_ = nullptr;
  Cholesky normal_;
  // Of the weights, and of the sides' products; and the product that they aim at.
  double sum_ = 0;
  double gap_ = 0;
  double barrier_ = 0;
  // Of the direction.
  double decrement_ = 1;
  double gain_ = 0;
  DirectionSums falls_;
};

}  // namespace

std::optional<std::vector<double>> maximise_entropy(const GridProgram& program,
                                                    const std::vector<double>& prior, Budget& budget) {
  GridScratch scratch;
  const LivePart live = find_live_part(program, scratch, budget);
  if (live.contradiction || count_cells(live.cells) == 0) return std::nullopt;
  std::vector<double> multipliers(program.limits.size());
  multipliers.append_range(prior);
  EntropyFit fit(program, live, scratch, budget);
  if (!fit.solve(std::move(multipliers))) return std::nullopt;
  std::vector<std::uint32_t> costs(prior.size());
  std::ranges::iota(costs, program.limits.size());
  return fit.values(costs);
}

}  // namespace fb
