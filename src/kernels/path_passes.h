// The passes of a primal-dual method over its pairs of a weight x and a slack s. A direction is kept in
// relative terms, as ds / s and the aim q, from which dx / x = q - 1 - ds / s: Newton's step towards a
// product of q x s. A pair with x = 0 takes no part. Counts are multiples of 8.
#pragma once

#include <cstddef>

namespace fb {

struct PathPairs {
  double* weights;
  double* slacks;
  // Null stands for all 0.
  double* aims;
  double* slack_changes;
  std::size_t count;
};

struct StepLengths {
  double primal = 0;
  double dual = 0;
};

struct DirectionSums {
  // The least of dx / x and of ds / s, and 0.
  double weight_fall = 0;
  double slack_fall = 0;
  // The sums of s dx, x ds and dx ds.
  double primal = 0;
  double dual = 0;
  double both = 0;
};

// Divides slack_changes, which come as ds, by s.
DirectionSums measure_direction(PathPairs pairs);

// Each sets new aims, and `aimed_weights` to q x. Mehrotra's aims are at a product of `target`, less this
// `share` of the second-order term. Gondzio's bring back the products that `step` would leave far from it.
void aim_at_centre(PathPairs pairs, double target, double share, double* aims, double* aimed_weights);
void aim_at_outliers(PathPairs pairs, double target, StepLengths step, double* aims, double* aimed_weights);

// Sets `ratios` to the new x / s, and returns the sum of the new products.
double take_step(PathPairs pairs, StepLengths step, double* ratios);

// Sets each weight to exp(logarithm + step * change) and returns their sum. Those too small to matter are 0.
double exponentiate(const double* logarithms, const double* changes, double step, double* weights,
                    std::size_t count);

}  // namespace fb
