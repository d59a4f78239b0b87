#include "lp/interior/feature_matrix.h"

#include <array>
#include <cstdlib>

namespace fb {
namespace {

// Right for pairs of rows that are single features; the other entries are written again later.
void fill_from_first_features(const FeatureMatrix& matrix, const double* supports, RowList chosen,
                              Triangle& normal) {
  const Panels panels = normal.panels();
  std::vector<Feature> features(panels.count * kPanelRows);
  std::vector<double> factors(features.size());
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    const FeatureRow& row = matrix.rows[chosen[k]];
    if (!row.single()) continue;
    features[k] = matrix.features[row.features[0].first];
    factors[k] = static_cast<double>(row.features[0].second);
  }
  const auto fill = [&](auto support_of_both) {
    for (std::size_t panel = 0; panel < panels.count; ++panel) {
      std::array<Feature, kPanelRows> own;
      std::array<double, kPanelRows> own_factors{};
      std::copy_n(&features[panel * kPanelRows], kPanelRows, own.begin());
      std::copy_n(&factors[panel * kPanelRows], kPanelRows, own_factors.begin());
      double* entry = panels[panel];
      for (std::size_t column = 0; column < (panel + 1) * kPanelRows; ++column) {
        const Feature other = features[column];
        const double factor = factors[column];
        for (std::size_t r = 0; r < kPanelRows; ++r)
          *entry++ = factor * own_factors[r] * support_of_both(own[r], other);
      }
    }
  };
  if (matrix.grid.all_binary()) {
    fill([&](const Feature& a, const Feature& b) { return supports[a.number | b.number]; });
  } else {
    fill([&](const Feature& a, const Feature& b) { return matrix.grid.support_of_both(a, b, supports); });
  }
}

std::vector<std::uint32_t> features_used(const FeatureMatrix& matrix, RowList chosen) {
  std::vector<bool> seen(matrix.features.size());
  std::vector<std::uint32_t> used;
  for (const std::uint32_t row : chosen) {
    for (const auto& [feature, coefficient] : matrix.rows[row].features) {
      if (!seen[feature]) used.push_back(feature);
      seen[feature] = true;
    }
  }
  return used;
}

bool fill_sums_of_features(const FeatureMatrix& matrix, const double* supports, RowList chosen,
                           Triangle& normal, Budget& budget) {
  std::vector<std::uint32_t> used;
  std::vector<double> with_row(matrix.features.size());
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    const FeatureRow& row = matrix.rows[chosen[k]];
    if (row.features.size() < 2 || !row.sets.empty()) continue;
    if (used.empty()) used = features_used(matrix, chosen);
    for (const std::uint32_t other : used) {
      double sum = 0;
      for (const auto& [feature, coefficient] : row.features) {
        sum += static_cast<double>(coefficient) *
               matrix.grid.support_of_both(matrix.features[feature], matrix.features[other], supports);
      }
      with_row[other] = sum;
    }
    std::size_t steps = used.size() * row.features.size();
    for (std::size_t j = 0; j < chosen.size(); ++j) {
      const FeatureRow& other = matrix.rows[chosen[j]];
      if (j > k && !other.single()) continue;
      double sum = 0;
      for (const auto& [feature, coefficient] : other.features)
        sum += static_cast<double>(coefficient) * with_row[feature];
      normal.at(std::max(j, k), std::min(j, k)) = sum;
      steps += other.features.size();
    }
    budget.charge(2 * steps);
    if (budget.spent()) return false;
  }
  return true;
}

}  // namespace

std::int64_t FeatureRow::size() const {
  std::int64_t sum = 0;
  for (const Terms* terms : {&features, &sets}) {
    for (const auto& [place, coefficient] : *terms) sum += std::abs(coefficient);
  }
  return sum;
}

template <class Value>
std::vector<FeatureMatrix::Sum<Value>> FeatureMatrix::multiply(Value* weights, RowList chosen,
                                                               Budget& budget) const {
  std::vector<Sum<Value>> sums(chosen.size());
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    for (const auto& [set, coefficient] : rows[chosen[k]].sets) {
      budget.charge(grid.pass_work());
      const std::uint64_t* words = sets[set].data();
      for (const Value part :
           map_chunks(budget.run(), grid.padded(), [&](std::size_t first, std::size_t count) {
             return CellSums<Value>::sum_where(weights + first, count, words + first / 64);
           }))
        sums[k] += static_cast<Sum<Value>>(coefficient) * part;
    }
  }
  grid.transform(weights, Summing::into_first, budget);
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    for (const auto& [feature, coefficient] : rows[chosen[k]].features)
      sums[k] += static_cast<Sum<Value>>(coefficient) * weights[features[feature].number];
  }
  return sums;
}

template <class Value>
void FeatureMatrix::find_slacks(const std::vector<Value>& multipliers, Value* slacks, Budget& budget) const {
  for_each_chunk(budget.run(), grid.padded(),
                 [&](std::size_t first, std::size_t count) { std::fill_n(slacks + first, count, 0); });
  std::vector<std::pair<const std::uint64_t*, Value>> amounts;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (multipliers[row] == 0) continue;
    for (const auto& [feature, coefficient] : rows[row].features)
      slacks[features[feature].number] -= multipliers[row] * static_cast<Value>(coefficient);
    for (const auto& [set, coefficient] : rows[row].sets)
      amounts.emplace_back(sets[set].data(), -multipliers[row] * static_cast<Value>(coefficient));
  }
  grid.transform(slacks, Summing::from_first, budget);
  budget.charge((1 + amounts.size()) * grid.pass_work() + 4 * rows.size());
  if (amounts.empty()) return;
  for_each_chunk(budget.run(), grid.padded(), [&](std::size_t first, std::size_t count) {
    for (const auto& [words, amount] : amounts)
      CellSums<Value>::add_where(slacks + first, count, words + first / 64, amount);
  });
}

bool FeatureMatrix::normal_matrix(double* weights, RowList chosen, Triangle& normal, Budget& budget) const {
  std::vector<std::pair<std::size_t, std::vector<double>>> by_own_transform;
  Buffer<double> products;
  for (std::size_t k = 0; k < chosen.size(); ++k) {
    if (rows[chosen[k]].sets.empty()) continue;
    if (budget.spent()) return false;
    std::vector<double> unit(rows.size());
    unit[chosen[k]] = -1;
    find_slacks(unit, products.make_room(grid.padded()), budget);
    std::transform(weights, weights + grid.padded(), products.data(), products.data(), std::multiplies());
    by_own_transform.emplace_back(k, multiply(products.data(), chosen, budget));
  }
  grid.transform(weights, Summing::into_first, budget);
  normal.resize(chosen.size());
  budget.charge(chosen.size() * chosen.size() / (grid.all_binary() ? 4 : 1));
  fill_from_first_features(*this, weights, chosen, normal);
  if (!fill_sums_of_features(*this, weights, chosen, normal, budget)) return false;
  for (const auto& [k, entries] : by_own_transform) {
    for (std::size_t j = 0; j < chosen.size(); ++j) normal.at(std::max(j, k), std::min(j, k)) = entries[j];
  }
  return true;
}

double FeatureMatrix::normal_work(RowList chosen) const {
  double summed = 0;
  double set_terms = 0;
  double set_rows = 0;
  for (const std::uint32_t number : chosen) {
    const FeatureRow& row = rows[number];
    if (!row.single() && row.sets.empty()) summed += static_cast<double>(row.features.size());
    set_terms += static_cast<double>(row.sets.size());
    set_rows += row.sets.empty() ? 0 : 1;
  }
  const auto size = static_cast<double>(chosen.size());
  return 2 * summed * (size + static_cast<double>(features_used(*this, chosen).size())) + size * size / 4 +
         (2 * set_rows + 1) * static_cast<double>(grid.transform_work()) +
         set_rows * set_terms * static_cast<double>(grid.pass_work());
}

std::int64_t FeatureMatrix::entry(std::size_t row, const Feature& cell) const {
  std::int64_t sum = 0;
  for (const auto& [feature, coefficient] : rows[row].features)
    sum += features[feature].holds_in(cell) ? coefficient : 0;
  for (const auto& [set, coefficient] : rows[row].sets)
    sum += has_cell(sets[set], cell.number) ? coefficient : 0;
  return sum;
}

template std::vector<double> FeatureMatrix::multiply(double*, RowList, Budget&) const;
template std::vector<__int128> FeatureMatrix::multiply(std::int64_t*, RowList, Budget&) const;
template void FeatureMatrix::find_slacks(const std::vector<double>&, double*, Budget&) const;
template void FeatureMatrix::find_slacks(const std::vector<std::int64_t>&, std::int64_t*, Budget&) const;

}  // namespace fb
