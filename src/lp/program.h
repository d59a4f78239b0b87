#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/rational.h"

namespace fb {

// An end that is missing is infinite.
struct Limits {
  std::optional<Integer> lower{};
  std::optional<Integer> upper{};

  [[nodiscard]] bool fixed() const { return lower && upper && *lower == *upper; }
  // The end at which a product with a number of this sign is least.
  [[nodiscard]] const std::optional<Integer>& least_end(int sign) const { return sign > 0 ? lower : upper; }
  // -1 if value / denominator is below the limits, 1 if above, else 0.
  [[nodiscard]] int violation(const Integer& value, const Integer& denominator) const {
    if (lower && value < *lower * denominator) return -1;
    return upper && value > *upper * denominator ? 1 : 0;
  }
};

// Fractions over one positive denominator.
struct Fractions {
  std::vector<Integer> numerators;
  Integer denominator = 1;

  static Fractions from(std::span<const Rational> values);
  [[nodiscard]] Rational operator[](std::size_t i) const { return {numerators[i], denominator}; }
};

// Minimise cost . x, with each column of x and each row of A x within its limits. All data are integers.
// A "variable" is a row or a column: the rows are numbered first, so that columns can be appended.
struct Program {
  // By variable. Every column has a lower limit.
  std::vector<Limits> limits;
  std::size_t rows = 0;
  std::vector<Integer> cost;
  // A by columns. `values` is empty while every entry is 1.
  std::vector<std::size_t> starts{0};
  std::vector<std::uint32_t> entry_rows;
  std::vector<Integer> values;
  // Rows of ones, each with an upper limit, that between them hold every column; or none. They let
  // multipliers that are slightly wrong be put right at a known price.
  std::vector<std::uint32_t> cover_rows;

  [[nodiscard]] std::size_t columns() const { return cost.size(); }
  [[nodiscard]] std::size_t variables() const { return limits.size(); }
  [[nodiscard]] const Limits& column_limits(std::size_t column) const { return limits[rows + column]; }
  [[nodiscard]] std::span<const std::uint32_t> rows_of(std::size_t column) const {
    return {entry_rows.data() + starts[column], entry_rows.data() + starts[column + 1]};
  }

  // Calls visit(row, value).
  template <class Visit>
  void for_each_entry(std::size_t column, Visit visit) const {
    if (values.empty()) {
      for (const std::uint32_t row : rows_of(column)) visit(row, Integer(1));
    } else {
      for (std::size_t k = starts[column]; k < starts[column + 1]; ++k) visit(entry_rows[k], values[k]);
    }
  }

  // Entries go to the column that the next finish_column appends.
  void add_entry(std::uint32_t row, const Integer& value);
  void finish_column(Limits column, Integer column_cost);

  // The product of the column with one multiplier for each row.
  [[nodiscard]] Integer column_dot(std::size_t column, std::span<const Integer> multipliers) const;
  // A x.
  [[nodiscard]] std::vector<Integer> row_values(std::span<const Integer> x) const;
  [[nodiscard]] bool admits(const Fractions& x) const;
  [[nodiscard]] Rational cost_of(const Fractions& x) const;
};

// Where a variable stands in a basis. `zero` is for one that has no limits and is not basic.
enum class Place : std::uint8_t { basic, lower, upper, zero };

enum class Outcome : std::uint8_t { optimal, infeasible, unbounded, unfinished };

}  // namespace fb
