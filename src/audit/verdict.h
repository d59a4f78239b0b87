#pragma once

#include <functional>
#include <span>
#include <vector>

#include "audit/groups.h"
#include "audit/prover.h"

namespace fb {

using freqbound::Exposure;
using freqbound::Safety;

// A group, and all that the audit has learnt of it.
struct Examined {
  Group group;
  Marking marking{};
  Extent extent{};
  // The labels of other attributes that all its members provably have, if it has any members.
  std::vector<Choice> shares{};
  // There may be more of those.
  bool shares_undecided = false;
};

// Improves each one's extent until it is tight or `enough`.
void bound_groups(std::span<Examined> examined, const Groups& groups,
                  const std::function<bool(const Examined&)>& enough, Prover& prover, Budget& budget);

// Each says `exposed` only from what is proved, and `safe` only from data sets that were found.
Safety judge_count(const Extent& extent, Marking marking, std::uint64_t threshold);
// Of the claim that a group has members, and that none of them is among those that `outside` counts.
Safety judge_uniform(const Extent& group, const Extent& outside);
Safety judge(const Examined& examined, std::uint64_t threshold);
Exposure kind_of(const Examined& examined, std::uint64_t threshold);

// Sets `lower` and `upper`. An end past 64 bits is loosened.
template <class Record>
void copy_ends(const Extent& extent, Record& record) {
  constexpr std::uint64_t kHalf = std::uint64_t{1} << 32;
  const auto narrowed = [](const Integer& value) {
    const Integer high = floor_divide(value, kHalf);
    return static_cast<std::uint64_t>(high.small()) * kHalf +
           static_cast<std::uint64_t>((value - high * kHalf).small());
  };
  record.lower = extent.lower > UINT64_MAX ? UINT64_MAX : narrowed(extent.lower);
  if (extent.upper && *extent.upper <= UINT64_MAX && extent.upper->sign() >= 0)
    record.upper = narrowed(*extent.upper);
}

}  // namespace fb
