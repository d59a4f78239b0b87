#include "deduce/rule_set.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/errors.h"

namespace fb {
namespace {

// In falling order.
std::vector<RuleSet::Positions> masks_up_to(std::size_t size, std::size_t depth) {
  std::vector<RuleSet::Positions> masks{0};
  for (std::size_t position = 0; position < size; ++position) {
    for (std::size_t i = 0, known = masks.size(); i < known; ++i) {
      if (static_cast<std::size_t>(std::popcount(masks[i])) < depth)
        masks.push_back(masks[i] | 1U << position);
    }
  }
  std::ranges::reverse(masks);
  return masks;
}

}  // namespace

void fail_contradictory_counts() {
  fail<InconsistentError>("the counts of the itemsets contradict each other");
}

RuleSet::RuleSet(std::size_t size, std::size_t depth) : complete_(depth >= size) {
  ensure(size >= 1 && size <= kMaxSize && depth >= 1, "rules are for 1 to 31 items");
  const std::vector<Positions> masks = masks_up_to(size, depth);
  const auto number = [&](Positions mask) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(masks, mask, std::greater{}) - masks.begin());
  };
  subsets_.reserve(masks.size());
  for (const Positions mask : masks) {
    subsets_.push_back({mask, number(mask & (mask - 1)), static_cast<std::uint8_t>(std::countr_zero(mask)),
                        static_cast<std::uint8_t>(std::popcount(mask))});
  }
  if (complete_) return;
  for (std::size_t position = 0; position < size; ++position) {
    const Positions bit = 1U << position;
    for (std::uint32_t i = 0; i < masks.size(); ++i) {
      if ((masks[i] & bit) != 0) inversion_.push_back({i, number(masks[i] ^ bit)});
    }
  }
}

CountRange RuleSet::range(std::span<std::int64_t> counts) const {
  if (complete_) return deduce_range(counts);
  counts.back() = 0;
  for (const auto [from, what] : inversion_) counts[from] = wrapping_difference(counts[from], counts[what]);
  std::int64_t least_even = INT64_MAX;
  std::int64_t least_odd = INT64_MAX;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const bool odd = subsets_[i].lacks % 2 != 0;
    least_even = std::min(least_even, odd ? INT64_MAX : counts[i]);
    least_odd = std::min(least_odd, odd ? counts[i] : INT64_MAX);
  }
  return {wrapping_difference(0, least_even), least_odd};
}

std::optional<RuleSet::Positions> RuleSet::empty_cell(std::span<const std::int64_t> cells,
                                                      std::int64_t count) const {
  const Subset* best = nullptr;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Subset& cell = subsets_[i];
    const bool empty = cells[i] == (cell.lacks % 2 != 0 ? count : -count);
    if (empty && (best == nullptr || cell.lacks <= best->lacks)) best = &cell;
  }
  return best != nullptr ? std::optional(best->absent) : std::nullopt;
}

}  // namespace fb
