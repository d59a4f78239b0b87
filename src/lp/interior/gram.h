// G = A A' over a set of cells is a matrix of whole numbers. Its factor in floating point suggests which rows
// depend on others, and how far the rest are from doing so; exact arithmetic then proves both.
#pragma once

#include <optional>
#include <vector>

#include "lp/interior/grid_program.h"

namespace fb {

class Gram {
 public:
  explicit Gram(const FeatureMatrix& matrix) : matrix_(matrix) {}

  // False if the budget ran out.
  bool build(const CellSet& cells, RowList rows, GridScratch& scratch, Budget& budget);

  // Rows are numbered here by their place in `rows`.
  [[nodiscard]] const Cholesky& factor() const { return factor_; }
  // For a row that the factor left out: whole weights on it and the rows before it, whose sum is exactly 0 in
  // every cell. Its own is not 0.
  [[nodiscard]] std::optional<FeatureRow::Terms> dependence(std::size_t row, Budget& budget) const;
  // A length within which some change to the cells' weights changes the rows that were not left out by any
  // amounts up to these.
  [[nodiscard]] std::optional<Integer> reach(const std::vector<Integer>& amounts, Budget& budget);

 private:
  [[nodiscard]] double guess_least_eigenvalue(const std::vector<int>& exponents, Budget& budget) const;
  [[nodiscard]] Integer prove_least_eigenvalue(const std::vector<int>& exponents, Budget& budget);

  const FeatureMatrix& matrix_;
  Triangle gram_;
  Cholesky factor_;
  // Every sum on the way to G was below 2^53.
  bool exact_ = false;
  // For the proof. They are kept only to save allocating them.
  Cholesky shifted_;
  Triangle low_;
  Triangle both_;
};

}  // namespace fb
