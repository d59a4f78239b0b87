#pragma once

#include <span>
#include <vector>

#include "base/budget.h"
#include "kernels/buffer.h"
#include "kernels/panels.h"

namespace fb {

// The lower half of a symmetric matrix, padded with zeros to whole panels.
class Triangle {
 public:
  // The entries are not set.
  void resize(std::size_t size);
  void assign(const Triangle& other);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Panels panels() const { return panels_; }
  [[nodiscard]] std::span<double> entries() const { return {panels_.data, Panels::start_of(panels_.count)}; }
  // `column` is at most `row`.
  [[nodiscard]] double& at(std::size_t row, std::size_t column) const {
    return panels_[row / kPanelRows][column * kPanelRows + row % kPanelRows];
  }
  // Calls visit(row, column, the entry's place in entries()) for each entry that is not padding.
  template <class Visit>
  void for_each_entry(Visit visit) const {
    for (std::size_t first = 0; first < size_; first += kPanelRows) {
      const std::size_t last = std::min(first + kPanelRows, size_);
      const std::size_t start = Panels::start_of(first / kPanelRows);
      for (std::size_t column = 0; column < last; ++column) {
        for (std::size_t row = std::max(first, column); row < last; ++row)
          visit(row, column, start + column * kPanelRows + row - first);
      }
    }
  }

 private:
  Buffer<double> storage_;
  Panels panels_;
  std::size_t size_ = 0;
};

// The factor of a positive semidefinite matrix, without the rows that seem to depend on earlier ones.
class Cholesky {
 public:
  // In the units of a Budget.
  static std::size_t work(std::size_t size) { return size * size * (size + 200) / 150 + 40 * size; }

  // To be filled before factor(), which overwrites it.
  [[nodiscard]] Triangle& matrix() { return matrix_; }
  [[nodiscard]] const Triangle& matrix() const { return matrix_; }
  // A row is left out if its pivot is at most `tolerance` times its diagonal. False if the budget ran out.
  bool factor(double tolerance, Budget& budget);
  [[nodiscard]] bool left_out(std::size_t row) const { return pivots_[row] == 0; }

  // The solution is 0 in the rows left out.
  void solve(std::vector<double>& vector, Budget& budget) const;
  // The weights that make a row that was left out from those before it.
  [[nodiscard]] std::vector<double> recipe(std::size_t row, Budget& budget) const;

 private:
  Triangle matrix_;
  std::vector<double> pivots_;
};

}  // namespace fb
