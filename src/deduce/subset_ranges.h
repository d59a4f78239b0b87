// Calders' rules and Mannila and Toivonen's inclusion-exclusion, where supports are known only as ranges.
// Each subset appears once in a rule or a sum, so plain interval arithmetic loses nothing within one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/integer.h"

namespace fb {

// A range for the support of each subset of some items. A subset is a bit mask.
class SubsetRanges {
 public:
  using Mask = std::uint32_t;

  struct Bound {
    Integer value;
    // If a rule gave it: the items present in the cell that may not be negative.
    std::optional<Mask> rule{};
  };

  // Every support starts as 0 to `largest`.
  SubsetRanges(std::size_t items, const Integer& largest);

  [[nodiscard]] std::size_t subsets() const { return lower_.size(); }
  [[nodiscard]] const Bound& lower(Mask set) const { return lower_[set]; }
  [[nodiscard]] const Bound& upper(Mask set) const { return upper_[set]; }
  [[nodiscard]] bool pinned(Mask set) const { return lower_[set].value == upper_[set].value; }

  void reset(Mask set, Bound lower, Bound upper);
  void raise_lower(Mask set, Bound bound);
  void reduce_upper(Mask set, Bound bound);
  // Narrows the set's range by all its rules, from its subsets' ranges as they stand.
  void apply_rules(Mask set);
  // Only by the rule that it is no more common than a subset.
  void apply_monotonicity(Mask set);

  // The least value of the sum of each coefficient times its subset's support.
  [[nodiscard]] Integer least_sum(std::span<const Integer> coefficients) const;

 private:
  std::vector<Bound> lower_;
  std::vector<Bound> upper_;
};

// In place, from a function's value in each cell to its coefficient on each subset's support.
void to_subset_coefficients(std::span<Integer> values);

}  // namespace fb
