#pragma once

#include <span>
#include <vector>

#include "lp/program.h"

namespace fb {

// A Program in doubles, scaled by powers of two: entries and costs to about 1, and limits to about
// 2^kValueBits, so that the solvers can use fixed tolerances.
class ScaledProgram {
 public:
  static constexpr int kValueBits = 20;

  explicit ScaledProgram(const Program& program);

  // Each takes over a change to the program.
  void read_limits(std::size_t variable);
  void read_costs();
  void read_new_columns();

  [[nodiscard]] const Program& exact() const { return program_; }
  [[nodiscard]] std::size_t rows() const { return program_.rows; }
  [[nodiscard]] std::size_t columns() const { return cost_.size(); }
  [[nodiscard]] double lower(std::size_t variable) const { return lower_[variable]; }
  [[nodiscard]] double upper(std::size_t variable) const { return upper_[variable]; }
  [[nodiscard]] double cost(std::size_t variable) const {
    return variable < rows() ? 0 : cost_[variable - rows()];
  }

  // Calls visit(row, value).
  template <class Visit>
  void for_each_entry(std::size_t column, Visit visit) const {
    if (values_.empty()) {
      for (const std::uint32_t row : program_.rows_of(column)) visit(row, 1.0);
    } else {
      for (std::size_t k = program_.starts[column]; k < program_.starts[column + 1]; ++k) {
        visit(program_.entry_rows[k], values_[k]);
      }
    }
  }

  // A column's true value is its scaled one times 2 to this power.
  [[nodiscard]] int value_exponent() const { return value_exponent_; }
  // The same for a row's multiplier.
  [[nodiscard]] int multiplier_exponent(std::size_t row) const {
    return cost_exponent_ - row_exponents_[row];
  }

 private:
  const Program& program_;
  int value_exponent_ = 0;
  int cost_exponent_ = 0;
  std::vector<int> row_exponents_;
  std::vector<double> lower_;
  std::vector<double> upper_;
  std::vector<double> cost_;
  std::vector<double> values_;
};

}  // namespace fb
