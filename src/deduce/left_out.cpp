#include "deduce/left_out.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "base/rational.h"

namespace fb {
namespace {

// Hands over the cells in pairs, one even and one odd, as they are if the set has this count.
template <class Take>
void for_each_cell(std::span<const std::int64_t> cells, std::int64_t count, Take take) {
  for (std::size_t pair = 0; pair < cells.size(); pair += 2) {
    const auto even = static_cast<std::size_t>(std::popcount(cells.size() - 1 - pair) % 2);
    take(cells[pair + even] + count, cells[pair + 1 - even] - count);
  }
}

bool even_product_reaches_odd(std::span<const std::int64_t> cells, std::int64_t count) {
  // Far above the rounding error of any product that fits in memory.
  constexpr double kMargin = 1e-6;
  constexpr double kHuge = 0x1p512;
  double even = 1;
  double odd = 1;
  for_each_cell(cells, count, [&](std::int64_t even_cell, std::int64_t odd_cell) {
    even *= static_cast<double>(even_cell);
    odd *= static_cast<double>(odd_cell);
    if (even > kHuge && odd > kHuge) even /= kHuge, odd /= kHuge;
  });
  if (std::isfinite(even + odd) && std::abs(even - odd) > kMargin * even) return even > odd;
  Integer exact_even = 1;
  Integer exact_odd = 1;
  for_each_cell(cells, count, [&](std::int64_t even_cell, std::int64_t odd_cell) {
    exact_even *= even_cell;
    exact_odd *= odd_cell;
  });
  return exact_even >= exact_odd;
}

}  // namespace

std::int64_t expected_count(std::span<const std::int64_t> cells, CountRange range) {
  while (range.lower < range.upper) {
    const std::int64_t middle = range.lower + (range.upper - range.lower) / 2;
    if (even_product_reaches_odd(cells, middle)) {
      range.upper = middle;
    } else {
      range.lower = middle + 1;
    }
  }
  return range.lower;
}

CountRange left_out_range(const Summary& summary, std::size_t grade, std::span<const std::int64_t> cells,
                          CountRange range) {
  const auto size = static_cast<std::size_t>(std::countr_zero(cells.size()));
  const auto tolerance = summary.tolerances.find({size, grade});
  if (tolerance == summary.tolerances.end() || range.lower >= range.upper) return range;
  const auto [below, above] = tolerance->second;
  const std::int64_t expected = expected_count(cells, range);
  return {std::max(range.lower, expected - static_cast<std::int64_t>(below)),
          std::min(range.upper, expected + static_cast<std::int64_t>(above))};
}

std::optional<CountRange> left_out_range(const Summary& summary, std::span<const Item> items) {
  std::vector<ItemsetTree::Node> nodes{ItemsetTree::kRoot};
  std::size_t grade = 0;
  for (const Item item : items) {
    grade += summary.grades[item];
    const std::size_t subsets = nodes.size() - (item == items.back() ? 1 : 0);
    for (std::size_t subset = 0; subset < subsets; ++subset) {
      const std::optional<ItemsetTree::Node> node = summary.sets.child(nodes[subset], item);
      if (!node) return std::nullopt;
      nodes.push_back(*node);
    }
  }
  std::vector<std::int64_t> cells(nodes.size() + 1);
  std::ranges::transform(nodes, cells.begin(), [&](ItemsetTree::Node node) {
    return static_cast<std::int64_t>(summary.sets.count[node]);
  });
  const CountRange range = deduce_range(cells);
  return left_out_range(summary, grade, cells, range);
}

}  // namespace fb
