#include "lp/interior/empty_marginals.h"

#include <ankerl/unordered_dense.h>

#include <algorithm>

namespace fb {
namespace {

using RowsByFeature = ankerl::unordered_dense::map<std::uint32_t, std::uint32_t>;

// The row of each part of the feature, by the set of its conditions; or fewer, if one is missing.
bool find_parts(const FeatureGrid& grid, std::uint32_t feature, const RowsByFeature& rows_by_feature,
                std::vector<std::uint32_t>& rows) {
  std::vector<std::uint32_t> parts{0};
  for (std::size_t axis = 0; axis < grid.axes(); ++axis) {
    const std::uint32_t condition = grid.value(feature, axis) * grid.stride(axis);
    if (condition == 0) continue;
    if (2 * parts.size() > rows_by_feature.size()) return false;
    for (std::size_t k = 0, count = parts.size(); k < count; ++k) parts.push_back(parts[k] + condition);
  }
  rows.clear();
  for (const std::uint32_t part : parts) {
    const auto found = rows_by_feature.find(part);
    if (found == rows_by_feature.end()) return false;
    rows.push_back(found->second);
  }
  return true;
}

// Takes supports to the cells of their table, or with `transposed` weights on cells to weights on supports.
void invert(std::vector<Integer>& table, bool transposed) {
  for (std::size_t bit = 1; bit < table.size(); bit *= 2) {
    for (std::size_t k = 0; k < table.size(); ++k) {
      if (((k & bit) != 0) == transposed) table[k] -= table[k ^ bit];
    }
  }
}

}  // namespace

std::vector<Integer> find_empty_marginals(const GridProgram& program, std::size_t known, Budget& budget) {
  const FeatureMatrix& matrix = program.matrix;
  RowsByFeature rows_by_feature;
  std::vector<std::uint32_t> features;
  for (std::uint32_t row = 0; row < known; ++row) {
    features.push_back(matrix.features[matrix.rows[row].features[0].first].number);
    rows_by_feature.emplace(features.back(), row);
  }
  // Each comes before its parts, whose tables then say nothing more.
  std::ranges::sort(features, std::greater());
  std::vector<bool> covered(known);
  std::vector<Integer> multipliers(program.limits.size());
  std::vector<std::uint32_t> rows;
  std::vector<Integer> table;
  for (const std::uint32_t feature : features) {
    if (covered[rows_by_feature[feature]] || !find_parts(matrix.grid, feature, rows_by_feature, rows))
      continue;
    budget.charge(200 + 30 * rows.size());
    table.clear();
    for (const std::uint32_t row : rows) {
      covered[row] = true;
      table.push_back(program.limits[row].lower.value_or(0));
    }
    invert(table, false);
    for (Integer& cell : table) cell = cell.sign() <= 0 ? 1 : 0;
    if (std::ranges::all_of(table, &Integer::is_zero)) continue;
    invert(table, true);
    for (std::size_t k = 0; k < rows.size(); ++k) multipliers[rows[k]] -= table[k];
  }
  return multipliers;
}

}  // namespace fb
