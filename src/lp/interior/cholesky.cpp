#include "lp/interior/cholesky.h"

#include <algorithm>

namespace fb {

void Triangle::resize(std::size_t size) {
  size_ = size;
  panels_.count = (size + kPanelRows - 1) / kPanelRows;
  panels_.data = storage_.make_room(Panels::start_of(panels_.count));
}

void Triangle::assign(const Triangle& other) {
  resize(other.size_);
  std::ranges::copy(other.entries(), panels_.data);
}

bool Cholesky::factor(double tolerance, Budget& budget) {
  // In panels. A block's rows stay in the second-level cache while those below it pass by.
  constexpr std::size_t kBlock = 6;
  constexpr std::size_t kRowsInTask = 12;
  constexpr std::size_t kLeastForThreads = 64;
  const Panels panels = matrix_.panels();
  pivots_.assign(panels.count * kPanelRows, 0);
  for (std::size_t row = 0; row < matrix_.size(); ++row)
    pivots_[row] = std::max(0.0, tolerance * matrix_.at(row, row));
  for (std::size_t first = 0; first < panels.count; first += kBlock) {
    if (budget.spent()) return false;
    const PanelRange block{first, std::min(first + kBlock, panels.count)};
    factor_diagonal_block(panels, block, pivots_.data());
    const std::size_t task = panels.count < kLeastForThreads ? panels.count : kRowsInTask;
    budget.run().parallel_for((panels.count - block.last + task - 1) / task, [&](std::size_t part) {
      const std::size_t row = block.last + part * task;
      factor_below_block(panels, block, {row, std::min(row + task, panels.count)}, pivots_.data());
    });
    budget.charge(work(matrix_.size()) * (block.last - first) / panels.count);
  }
  return true;
}

void Cholesky::solve(std::vector<double>& vector, Budget& budget) const {
  budget.charge(matrix_.size() * (matrix_.size() + 100) / 8);
  vector.resize(pivots_.size());
  solve_lower(matrix_.panels(), pivots_.data(), vector.data());
  solve_upper(matrix_.panels(), pivots_.data(), vector.data());
  vector.resize(matrix_.size());
}

std::vector<double> Cholesky::recipe(std::size_t row, Budget& budget) const {
  budget.charge(row * (row + 200) / 16);
  const Panels leading{matrix_.panels().data, row / kPanelRows + 1};
  std::vector<double> weights(leading.count * kPanelRows);
  for (std::size_t column = 0; column < row; ++column) weights[column] = matrix_.at(row, column);
  solve_upper(leading, pivots_.data(), weights.data());
  weights.resize(row);
  return weights;
}

}  // namespace fb
