#include "deduce/subset_ranges.h"

#include <bit>
#include <utility>

namespace fb {

SubsetRanges::SubsetRanges(std::size_t items, const Integer& largest)
    : lower_(std::size_t{1} << items), upper_(lower_.size(), {largest}) {}

void SubsetRanges::reset(Mask set, Bound lower, Bound upper) {
  lower_[set] = std::move(lower);
  upper_[set] = std::move(upper);
}

void SubsetRanges::raise_lower(Mask set, Bound bound) {
  if (bound.value > lower_[set].value) lower_[set] = std::move(bound);
}

void SubsetRanges::reduce_upper(Mask set, Bound bound) {
  if (bound.value < upper_[set].value) upper_[set] = std::move(bound);
}

void SubsetRanges::apply_rules(Mask set) {
  if (set == 0) return;
  // The range of each cell of the set's table, were the set's own support 0.
  std::vector<Mask> masks;
  std::vector<Integer> least;
  std::vector<Integer> most;
  for (Mask subset = 0; masks.empty() || subset != 0; subset = (subset - set) & set) {
    masks.push_back(subset);
    least.push_back(subset == set ? 0 : lower_[subset].value);
    most.push_back(subset == set ? 0 : upper_[subset].value);
  }
  for (std::size_t bit = 1; bit < masks.size(); bit *= 2) {
    for (std::size_t k = bit; k < masks.size(); k = (k + 1) | bit) {
      least[k ^ bit] -= most[k];
      most[k ^ bit] -= least[k];
    }
  }
  // Shallow rules first, so that the shortest of equal ones is named.
  for (int depth = 1; depth <= std::popcount(set); ++depth) {
    for (std::size_t k = 0; k < masks.size(); ++k) {
      if (std::popcount(set ^ masks[k]) != depth) continue;
      if (depth % 2 == 0) {
        raise_lower(set, {-most[k], masks[k]});
      } else {
        reduce_upper(set, {most[k], masks[k]});
      }
    }
  }
}

void SubsetRanges::apply_monotonicity(Mask set) {
  for (Mask rest = set; rest != 0; rest &= rest - 1) {
    const Mask subset = set ^ (rest & -rest);
    reduce_upper(set, {upper_[subset].value, subset});
  }
}

Integer SubsetRanges::least_sum(std::span<const Integer> coefficients) const {
  Integer sum;
  for (std::size_t set = 0; set < subsets(); ++set) {
    sum.add_product(coefficients[set], (coefficients[set].sign() > 0 ? lower_ : upper_)[set].value);
  }
  return sum;
}

void to_subset_coefficients(std::span<Integer> values) {
  for (std::size_t bit = 1; bit < values.size(); bit *= 2) {
    for (std::size_t set = bit; set < values.size(); set = (set + 1) | bit) values[set] -= values[set ^ bit];
  }
}

}  // namespace fb
