#include "lp/dual_bound.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

// Adds the least value of factor * variable, or returns false if it has none.
bool add_least(Integer& sum, const Integer& factor, const Limits& limits) {
  if (factor.is_zero()) return true;
  const std::optional<Integer>& end = limits.least_end(factor.sign());
  if (end) sum.add_product(factor, *end);
  return end.has_value();
}

std::optional<DualBound> prove(const Program& program, DualBound bound, bool may_repair) {
  std::vector<Integer>& y = bound.multipliers.numerators;
  Integer sum;
  for (std::size_t i = 0; i < program.rows; ++i) {
    if (!add_least(sum, y[i], program.limits[i])) y[i] = 0;
  }
  Integer shortfall;
  for (std::size_t j = 0; j < program.columns(); ++j) {
    const Integer d = reduced_cost(program, bound, j);
    if (!add_least(sum, d, program.column_limits(j))) shortfall = std::min(shortfall, d);
  }
  if (shortfall.is_zero()) {
    bound.value = Rational(std::move(sum), bound.multipliers.denominator);
    return bound;
  }
  if (!may_repair || program.cover_rows.empty()) return std::nullopt;
  for (const std::uint32_t row : program.cover_rows) y[row] += shortfall;
  return prove(program, std::move(bound), false);
}

}  // namespace

Integer reduced_cost(const Program& program, const DualBound& bound, std::size_t column) {
  Integer d = -program.column_dot(column, bound.multipliers.numerators);
  if (!bound.contradiction) d.add_product(program.cost[column], bound.multipliers.denominator);
  return d;
}

std::optional<DualBound> prove_bound(const Program& program, Fractions multipliers) {
  return prove(program, {std::move(multipliers), 0, false}, true);
}

std::optional<DualBound> prove_contradiction(const Program& program, Fractions multipliers) {
  std::optional<DualBound> bound = prove(program, {std::move(multipliers), 0, true}, true);
  if (bound && bound->value.sign() <= 0) bound.reset();
  return bound;
}

}  // namespace fb
