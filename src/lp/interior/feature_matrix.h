// A matrix with a column for each cell of a grid, which is never written out. A row is a short sum of
// features, so a product with the matrix or its transpose is one transform; and the product of two features
// is a feature, so all of A D A' is read off the transform of D. A formula with too many features is kept
// as a set of cells instead, and costs a transform of its own.
#pragma once

#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "lp/interior/cholesky.h"
#include "lp/interior/feature_grid.h"

namespace fb {

struct FeatureRow {
  // Places in FeatureMatrix::features or sets, with their coefficients.
  using Terms = std::vector<std::pair<std::uint32_t, std::int64_t>>;
  // Below this, products with 64-bit weights fit in 128 bits with room to spare.
  static constexpr std::int64_t kMostSize = std::int64_t{1} << 44;

  Terms features{};
  Terms sets{};

  [[nodiscard]] bool empty() const { return features.empty() && sets.empty(); }
  [[nodiscard]] bool single() const { return features.size() == 1 && sets.empty(); }
  // The sum of the absolute coefficients, which no entry exceeds.
  [[nodiscard]] std::int64_t size() const;
};

using RowList = std::span<const std::uint32_t>;

// Value is double or std::int64_t. Vectors by cell have the grid's padded length.
struct FeatureMatrix {
  template <class Value>
  using Sum = std::conditional_t<std::is_integral_v<Value>, __int128, double>;

  FeatureGrid grid;
  std::vector<Feature> features{};
  std::vector<CellSet> sets{};
  std::vector<FeatureRow> rows{};

  // These rows of A times `weights`, which are overwritten.
  template <class Value>
  std::vector<Sum<Value>> multiply(Value* weights, RowList chosen, Budget& budget) const;
  // Sets `slacks` to minus A' times the multipliers, one for each row.
  template <class Value>
  void find_slacks(const std::vector<Value>& multipliers, Value* slacks, Budget& budget) const;
  // These rows and columns of A D A'. `weights`, the diagonal of D, are overwritten. False if the budget ran
  // out. On whole numbers it is exact while every sum is below 2^53.
  bool normal_matrix(double* weights, RowList chosen, Triangle& normal, Budget& budget) const;
  // What that takes, in the units of a Budget.
  [[nodiscard]] double normal_work(RowList chosen) const;

  [[nodiscard]] std::int64_t entry(std::size_t row, const Feature& cell) const;
};

}  // namespace fb
