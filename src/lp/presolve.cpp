#include "lp/presolve.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fb {

Presolve::Presolve(Program& program) : original_(std::move(program)) {
  const std::vector<bool> dropped = reduce_rows();
  program = reduced() ? build_smaller(dropped) : std::move(original_);
}

// Refuses a row that would leave the column no value, so that the simplex method finds the contradiction.
bool Presolve::tighten(std::uint32_t row, std::uint32_t column, const Integer& entry) {
  if (!entry.abs().is_one()) return false;
  Limits implied = original_.limits[row];
  if (entry.sign() < 0) {
    std::swap(implied.lower, implied.upper);
    for (std::optional<Integer>* end : {&implied.lower, &implied.upper}) {
      if (*end) *end = -**end;
    }
  }
  Limits limits = original_.column_limits(column);
  const bool lower = implied.lower > limits.lower;
  const bool upper = implied.upper && (!limits.upper || implied.upper < limits.upper);
  if (lower) limits.lower = implied.lower;
  if (upper) limits.upper = implied.upper;
  if (limits.upper && limits.lower > limits.upper) return false;
  original_.limits[original_.rows + column] = std::move(limits);
  tightenings_.push_back({row, column, entry.sign(), lower, upper});
  return true;
}

std::vector<bool> Presolve::reduce_rows() {
  // By row: how many free columns it has, and the xor of their numbers, which names the last one.
  std::vector<std::uint32_t> counts(original_.rows);
  std::vector<std::uint32_t> last(original_.rows);
  for (const std::uint32_t row : original_.entry_rows) ++counts[row];
  std::vector<std::uint32_t> singles;
  for (std::uint32_t row = 0; row < original_.rows; ++row) {
    if (counts[row] == 1) singles.push_back(row);
  }
  std::vector<bool> dropped(original_.rows);
  if (singles.empty()) return dropped;
  for (std::uint32_t column = 0; column < original_.columns(); ++column) {
    for (const std::uint32_t row : original_.rows_of(column)) last[row] ^= column;
  }
  for (std::size_t next = 0; next < singles.size(); ++next) {
    const std::uint32_t row = singles[next];
    if (counts[row] != 1) continue;
    const std::uint32_t column = last[row];
    original_.for_each_entry(column, [&](std::uint32_t i, const Integer& entry) {
      if (i == row) dropped[row] = tighten(row, column, entry);
    });
    const Limits& limits = original_.column_limits(column);
    if (!dropped[row] || !limits.fixed()) continue;
    const Integer taken = -limits.lower.value_or(0);
    original_.for_each_entry(column, [&](std::uint32_t i, const Integer& entry) {
      for (std::optional<Integer>* end : {&original_.limits[i].lower, &original_.limits[i].upper}) {
        if (*end) (*end)->add_product(entry, taken);
      }
      last[i] ^= column;
      if (--counts[i] == 1) singles.push_back(i);
    });
  }
  for (std::uint32_t row = 0; row < original_.rows; ++row) {
    if (counts[row] == 0) dropped[row] = original_.limits[row].violation(0, 1) == 0;
  }
  for (const std::uint32_t row : original_.cover_rows) dropped[row] = false;
  return dropped;
}

Program Presolve::build_smaller(const std::vector<bool>& dropped) {
  Program smaller;
  std::vector<std::uint32_t> numbers(original_.rows);
  for (std::size_t row = 0; row < original_.rows; ++row) {
    if (dropped[row]) continue;
    numbers[row] = static_cast<std::uint32_t>(kept_.size());
    kept_.push_back(row);
    smaller.limits.push_back(original_.limits[row]);
  }
  smaller.rows = kept_rows_ = kept_.size();
  for (const std::uint32_t row : original_.cover_rows) smaller.cover_rows.push_back(numbers[row]);
  smaller.entry_rows.reserve(original_.entry_rows.size());
  for (std::size_t column = 0; column < original_.columns(); ++column) {
    if (original_.column_limits(column).fixed()) continue;
    kept_.push_back(original_.rows + column);
    original_.for_each_entry(column, [&](std::uint32_t row, const Integer& entry) {
      if (!dropped[row]) smaller.add_entry(numbers[row], entry);
    });
    smaller.finish_column(original_.column_limits(column), original_.cost[column]);
  }
  return smaller;
}

std::vector<Integer> Presolve::reduce_cost(std::vector<Integer> cost) const {
  if (!reduced()) return cost;
  std::vector<Integer> kept;
  kept.reserve(kept_.size() - kept_rows_);
  for (std::size_t v = kept_rows_; v < kept_.size(); ++v) kept.push_back(cost[kept_[v] - original_.rows]);
  return kept;
}

Integer Presolve::fixed_cost(std::span<const Integer> cost) const {
  Integer sum;
  for (std::size_t column = 0; reduced() && column < cost.size(); ++column) {
    const Limits& limits = original_.column_limits(column);
    if (!cost[column].is_zero() && limits.fixed()) sum.add_product(cost[column], limits.lower.value_or(0));
  }
  return sum;
}

Fractions Presolve::restore_columns(Fractions x, bool direction) const {
  if (!reduced()) return x;
  std::vector<Integer> all(original_.columns());
  for (std::size_t column = 0; !direction && column < all.size(); ++column) {
    all[column] = original_.column_limits(column).lower.value_or(0) * x.denominator;
  }
  for (std::size_t v = kept_rows_; v < kept_.size(); ++v)
    all[kept_[v] - original_.rows] = x.numerators[v - kept_rows_];
  return {std::move(all), x.denominator};
}

std::vector<Integer> Presolve::restore_multipliers(std::vector<Integer> multipliers,
                                                   std::span<const Integer> cost) const {
  if (!reduced()) return multipliers;
  std::vector<Integer> all(original_.rows);
  for (std::size_t row = 0; row < kept_rows_; ++row) all[kept_[row]] = multipliers[row];
  // Last first: a row holds only columns that were fixed before it, and the last limit set is the tightest.
  for (const Tightening& step : tightenings_ | std::views::reverse) {
    const Integer reduced_cost = cost[step.column] - original_.column_dot(step.column, all);
    if (reduced_cost.sign() > 0 ? step.lower : step.upper) all[step.row].add_product(reduced_cost, step.sign);
  }
  return all;
}

}  // namespace fb
