// The limits of rows, as a primal-dual method sees them. A fixed row has one free multiplier. Each limit of
// any other row is a side, with a pair of its own: the row's distance from it, and a positive multiplier.
// Eliminating the pairs from Newton's equations leaves only an addition to the normal matrix's diagonal.
#pragma once

#include <vector>

#include "kernels/path_passes.h"
#include "lp/interior/face.h"

namespace fb {

// Vectors by row are by place in `rows`; values are in the program's unit.
class RowSides {
 public:
  RowSides(const GridProgram& program, RowList rows);

  [[nodiscard]] std::size_t count() const { return sides_.size(); }

  // Every call below takes the pairs of the sides alone.
  // Gives each pair this product, near rows with these values, and returns the multipliers.
  [[nodiscard]] std::vector<double> start(const std::vector<double>& values, double product,
                                          PathPairs pairs) const;
  void lower_total_multiplier(double amount, PathPairs pairs) const;
  void add_to_diagonal(PathPairs pairs, Triangle& normal) const;
  // What the rows should come to after a full step that left the multipliers alone.
  [[nodiscard]] std::vector<double> wanted_values(PathPairs pairs) const;
  // Sets slack_changes, not yet divided by the slacks, for these changes to the rows' multipliers.
  void find_changes(const std::vector<double>& changes, PathPairs pairs) const;
  // The multipliers, by row of the matrix, times the limits that their signs select.
  [[nodiscard]] double value_at_limits(const std::vector<double>& multipliers) const;
  // What a whole step, with relative slack_changes, adds to each multiplier times its limit, over all.
  [[nodiscard]] double gain_at_limits(const std::vector<double>& changes, PathPairs pairs) const;
  // The furthest that any of these values is outside its row's limits, as a share of the row's size.
  [[nodiscard]] double violation(const std::vector<double>& values) const;
  // Adds the rows to a face, given whether each side seems to be met.
  void describe(const std::vector<bool>& met, Face& face) const;

 private:
  struct Side {
    // 1 for a lower limit, -1 for an upper one.
    double sign;
    double limit;
  };
  struct Row {
    std::uint32_t number;
    // If it has no sides.
    double value;
    std::size_t first_side;
    std::size_t last_side;
  };

  [[nodiscard]] double stiffness(const Row& row, PathPairs pairs) const;
  [[nodiscard]] double aimed_value(std::size_t side, PathPairs pairs) const;
  [[nodiscard]] double wanted_value(const Row& row, PathPairs pairs) const;

  const GridProgram& program_;
  std::vector<Row> rows_;
  std::vector<Side> sides_;
  // None if the total is fixed.
  std::optional<std::size_t> total_side_;
};

}  // namespace fb
