#pragma once

#include <vector>

#include "lp/interior/feature_matrix.h"
#include "lp/program.h"

namespace fb {

// Weights of 0 or more on the cells of a grid, with each row of A x within its limits. The rows of the matrix
// after the last that has limits are what costs are made of.
struct GridProgram {
  FeatureMatrix matrix;
  std::vector<Limits> limits{};
  // A row of ones. It need not have limits.
  std::uint32_t total_row = 0;
  // Multipliers on fixed rows that leave no cell a negative slack and add up to 0 or more on the limits. So
  // a cell with a positive slack is empty.
  std::vector<Integer> emptying{};

  [[nodiscard]] const Limits& total() const { return limits[total_row]; }
  // What floating point takes as a weight of 1: the most that the total can be, or a generous guess.
  [[nodiscard]] Integer unit() const;
};

// Multipliers are by row of the matrix, and on the rows of a cost they are minus that cost. So a cell's
// slack, its reduced cost, is always minus A' times them.
class GridCost {
 public:
  // A coefficient for each row of the matrix that has no limits.
  GridCost(const GridProgram& program, std::vector<Integer> coefficients);

  // In floating point the cost is scaled to about 1. These are the multipliers with 0 on all limits.
  [[nodiscard]] std::vector<double> bare_multipliers() const;
  // No cell costs more, on that scale.
  [[nodiscard]] double ceiling() const;
  [[nodiscard]] double scaled(const Integer& numerator, const Integer& denominator) const;

  // Exact multipliers near these: in fixed point, as finely as a transform in 64 bits allows; or simple
  // fractions, if there are any.
  [[nodiscard]] Fractions fixed_point(const std::vector<double>& multipliers) const;
  [[nodiscard]] std::optional<Fractions> snapped(std::vector<double> multipliers) const;
  // Adds the rows of the cost to multipliers on the limits.
  [[nodiscard]] Fractions completed(Fractions multipliers) const;
  [[nodiscard]] Integer of_cell(const Feature& cell) const;

 private:
  const GridProgram& program_;
  std::vector<Integer> coefficients_;
  // Floating point has the cost divided by 2 to this power.
  int exponent_ = 0;
};

// a / b, also where either is too large for a double.
double quotient_of(const Integer& a, const Integer& b);

// Vectors by cell, which the steps of a solution take turns to use.
struct GridScratch {
  Buffer<double> reals;
  Buffer<std::int64_t> integers;
};

}  // namespace fb
