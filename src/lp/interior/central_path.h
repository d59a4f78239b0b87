// Mehrotra's predictor-corrector method, with Gondzio's extra correctors where a factor costs more than a
// few transforms. The row of ones makes it easy to start with positive slacks, so only the weights are ever
// infeasible: the multipliers of every step prove a bound, and on an infeasible program a contradiction.
#pragma once

#include <vector>

#include "lp/interior/row_sides.h"

namespace fb {

class CentralPath {
 public:
  // Only the `allowed` cells, of which there must be some, and these rows take part.
  CentralPath(const GridProgram& program, const CellSet& allowed, RowList rows, GridScratch& scratch);

  void start(const GridCost& cost, Budget& budget);
  // A step is these two in turn. The first is false if the budget ran out or the arithmetic broke down.
  bool predict(Budget& budget);
  void advance(Budget& budget);

  // All in the program's unit and on the cost's scale.
  [[nodiscard]] const double* weights() const { return weights_.data(); }
  [[nodiscard]] const std::vector<double>& multipliers() const { return multipliers_; }
  [[nodiscard]] double bound() const { return sides_.value_at_limits(multipliers_); }
  [[nodiscard]] double gap() const { return gap_; }
  // The share of the first residual that is left.
  [[nodiscard]] double infeasibility() const { return infeasibility_; }

  // After predict(): the share of the gap that the predictor would leave, and the face that it heads for.
  [[nodiscard]] double predicted_share() const { return predicted_share_; }
  [[nodiscard]] Face face(Budget& budget) const;

 private:
  struct Direction {
    bool aimed = false;
    Buffer<double> aims;
    Buffer<double> slack_changes;
    // By place in rows_.
    std::vector<double> multiplier_changes;
    DirectionSums sums;
    // The longest that keep all positive, up to a little over 1.
    StepLengths lengths;
  };

  [[nodiscard]] PathPairs pairs(Direction& direction, std::size_t first, std::size_t count);
  [[nodiscard]] PathPairs side_pairs(Direction& direction) {
    return pairs(direction, cells_, sides_.count());
  }
  // Needs the aimed weights in the scratch, if it has aims.
  void solve(Direction& direction, Budget& budget);
  // Calls aim(some pairs of the direction, the product to aim at, the first one's place).
  template <class Aim>
  void set_aims(double target, const Run& run, Aim aim);
  void correct_outliers(double target, Budget& budget);
  void move(StepLengths step, Budget& budget);

  const GridProgram& program_;
  const CellSet& allowed_;
  RowList rows_;
  GridScratch& scratch_;
  RowSides sides_;
  // The pairs are those of the padded cells, then those of the sides, padded too.
  std::size_t cells_;
  std::size_t count_;
  double live_cells_;
  // A side's product is kept at this many times a cell's. As one pair among a million, it would block each
  // step.
  double side_weight_;
  int correctors_;

  Buffer<double> weights_;
  Buffer<double> slacks_;
  std::vector<double> multipliers_;
  Cholesky normal_;
  Direction direction_;
  Direction trial_;
  double gap_ = 0;
  double infeasibility_ = 1;
  double predicted_share_ = 1;
  // The last step was so short that the next should mostly go back towards the path.
  bool crawling_ = false;
};

}  // namespace fb
