#include "lp/program.h"

#include <utility>

namespace fb {

Fractions Fractions::from(std::span<const Rational> values) {
  Fractions result;
  for (const Rational& value : values) {
    if (!value.is_whole()) result.denominator = lcm(result.denominator, value.denominator());
  }
  result.numerators.reserve(values.size());
  for (const Rational& value : values) {
    result.numerators.push_back(
        value.numerator() *
        (value.is_whole() ? result.denominator : floor_divide(result.denominator, value.denominator())));
  }
  return result;
}

void Program::add_entry(std::uint32_t row, const Integer& value) {
  if (!values.empty() || !value.is_one()) {
    values.resize(entry_rows.size(), 1);
    values.push_back(value);
  }
  entry_rows.push_back(row);
}

void Program::finish_column(Limits column, Integer column_cost) {
  starts.push_back(entry_rows.size());
  limits.push_back(std::move(column));
  cost.push_back(std::move(column_cost));
}

Integer Program::column_dot(std::size_t column, std::span<const Integer> multipliers) const {
  if (values.empty()) {
    std::int64_t quick = 0;
    bool fits = true;
    for (const std::uint32_t row : rows_of(column)) {
      fits &= multipliers[row].is_small();
      fits &= !__builtin_add_overflow(quick, multipliers[row].small(), &quick);
    }
    if (fits) return quick;
  }
  Integer sum;
  for_each_entry(column,
                 [&](std::uint32_t row, const Integer& value) { sum.add_product(multipliers[row], value); });
  return sum;
}

std::vector<Integer> Program::row_values(std::span<const Integer> x) const {
  std::vector<Integer> sums(rows);
  for (std::size_t j = 0; j < x.size(); ++j) {
    if (x[j].is_zero()) continue;
    for_each_entry(j, [&](std::uint32_t row, const Integer& value) { sums[row].add_product(x[j], value); });
  }
  return sums;
}

bool Program::admits(const Fractions& x) const {
  for (std::size_t j = 0; j < columns(); ++j) {
    if (column_limits(j).violation(x.numerators[j], x.denominator) != 0) return false;
  }
  const std::vector<Integer> sums = row_values(x.numerators);
  for (std::size_t i = 0; i < rows; ++i) {
    if (limits[i].violation(sums[i], x.denominator) != 0) return false;
  }
  return true;
}

Rational Program::cost_of(const Fractions& x) const {
  Integer sum;
  for (std::size_t j = 0; j < x.numerators.size(); ++j) sum.add_product(cost[j], x.numerators[j]);
  return {std::move(sum), x.denominator};
}

}  // namespace fb
