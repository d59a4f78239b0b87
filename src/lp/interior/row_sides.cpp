#include "lp/interior/row_sides.h"

#include <algorithm>
#include <cmath>

namespace fb {

RowSides::RowSides(const GridProgram& program, RowList rows) : program_(program) {
  const Integer unit = program.unit();
  for (const std::uint32_t number : rows) {
    const Limits& limits = program.limits[number];
    // No row comes near this, so a limit beyond it may as well be there.
    const double far = 2 * static_cast<double>(program.matrix.rows[number].size()) + 1;
    const auto scaled = [&](const Integer& limit) { return std::clamp(quotient_of(limit, unit), -far, far); };
    Row& row =
        rows_.emplace_back(Row{number, scaled(limits.lower.value_or(0)), sides_.size(), sides_.size()});
    if (limits.fixed()) continue;
    if (limits.lower) sides_.push_back({1, row.value});
    // A total with no limit is given one, since that is what makes the first slacks positive.
    if (number == program.total_row) total_side_ = sides_.size();
    if (limits.upper || number == program.total_row)
      sides_.push_back({-1, scaled(limits.upper.value_or(unit))});
    row.last_side = sides_.size();
  }
}

std::vector<double> RowSides::start(const std::vector<double>& values, double product,
                                    PathPairs pairs) const {
  constexpr double kLeastDistance = 0.01;
  constexpr double kLeastWidth = 1e-12;
  std::vector<double> multipliers(rows_.size());
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    const auto [number, unused, first, last] = rows_[k];
    for (std::size_t side = first; side < last; ++side) {
      const double least = kLeastDistance * static_cast<double>(1 + program_.matrix.rows[number].size());
      pairs.weights[side] = last == first + 2
                                ? std::max(kLeastWidth, (sides_[first + 1].limit - sides_[first].limit) / 2)
                                : std::max(least, std::abs(values[k] - sides_[side].limit));
      pairs.slacks[side] = product / pairs.weights[side];
      multipliers[k] += sides_[side].sign * pairs.slacks[side];
    }
  }
  return multipliers;
}

void RowSides::lower_total_multiplier(double amount, PathPairs pairs) const {
  if (total_side_) pairs.slacks[*total_side_] += amount;
}

double RowSides::stiffness(const Row& row, PathPairs pairs) const {
  double sum = 0;
  for (std::size_t side = row.first_side; side < row.last_side; ++side)
    sum += pairs.slacks[side] / pairs.weights[side];
  return sum;
}

double RowSides::aimed_value(std::size_t side, PathPairs pairs) const {
  const double aim = pairs.aims == nullptr ? 0 : pairs.aims[side];
  return sides_[side].limit + sides_[side].sign * aim * pairs.weights[side];
}

double RowSides::wanted_value(const Row& row, PathPairs pairs) const {
  if (row.first_side == row.last_side) return row.value;
  double sum = 0;
  for (std::size_t side = row.first_side; side < row.last_side; ++side)
    sum += aimed_value(side, pairs) * pairs.slacks[side] / pairs.weights[side];
  return sum / stiffness(row, pairs);
}

void RowSides::add_to_diagonal(PathPairs pairs, Triangle& normal) const {
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    if (rows_[k].first_side != rows_[k].last_side) normal.at(k, k) += 1 / stiffness(rows_[k], pairs);
  }
}

std::vector<double> RowSides::wanted_values(PathPairs pairs) const {
  std::vector<double> values;
  values.reserve(rows_.size() + kPanelRows);
  for (const Row& row : rows_) values.push_back(wanted_value(row, pairs));
  return values;
}

void RowSides::find_changes(const std::vector<double>& changes, PathPairs pairs) const {
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    const Row& row = rows_[k];
    if (row.first_side == row.last_side) continue;
    std::size_t near = row.first_side;
    double rest = changes[k];
    if (row.last_side == near + 2) {
      // Only the farther side's change can be computed without cancellation. The nearer one gets the rest.
      std::size_t far = near + 1;
      const auto pull = [&](std::size_t side) { return pairs.slacks[side] / pairs.weights[side]; };
      if (pull(far) > pull(near)) std::swap(far, near);
      const double value = wanted_value(row, pairs) - changes[k] / stiffness(row, pairs);
      const double change = (aimed_value(far, pairs) - value) * pull(far);
      pairs.slack_changes[far] = sides_[far].sign * change;
      rest -= change;
    }
    pairs.slack_changes[near] = sides_[near].sign * rest;
  }
}

double RowSides::value_at_limits(const std::vector<double>& multipliers) const {
  double sum = 0;
  for (const auto& [number, value, first, last] : rows_) {
    const double multiplier = multipliers[number];
    sum += multiplier * (first == last ? value : sides_[multiplier > 0 ? first : last - 1].limit);
  }
  return sum;
}

double RowSides::gain_at_limits(const std::vector<double>& changes, PathPairs pairs) const {
  double sum = 0;
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    if (rows_[k].first_side == rows_[k].last_side) sum += changes[k] * rows_[k].value;
  }
  for (std::size_t side = 0; side < sides_.size(); ++side)
    sum += sides_[side].sign * sides_[side].limit * pairs.slacks[side] * pairs.slack_changes[side];
  return sum;
}

double RowSides::violation(const std::vector<double>& values) const {
  double furthest = 0;
  for (std::size_t k = 0; k < rows_.size(); ++k) {
    const auto [number, value, first, last] = rows_[k];
    double outside = first == last ? std::abs(values[k] - value) : 0;
    for (std::size_t side = first; side < last; ++side)
      outside = std::max(outside, sides_[side].sign * (sides_[side].limit - values[k]));
    furthest = std::max(furthest, outside / static_cast<double>(program_.matrix.rows[number].size()));
  }
  return furthest;
}

void RowSides::describe(const std::vector<bool>& met, Face& face) const {
  for (const auto& [number, unused, first, last] : rows_) {
    const Limits& limits = program_.limits[number];
    std::optional<Integer> value = first == last ? limits.lower : std::nullopt;
    for (std::size_t side = first; side < last; ++side) {
      if (met[side]) value = sides_[side].sign > 0 ? limits.lower : limits.upper;
    }
    (value ? face.rows : face.loose).push_back(number);
    if (value) face.values.push_back(std::move(*value));
  }
}

}  // namespace fb
