// Apriori with deduction, and the measurements of Calders' "Deducing bounds on the frequency of itemsets"
// (2002), section 5. A candidate is counted only if the rules neither pin its count nor put it below the
// threshold.
#pragma once

#include <cstdint>
#include <vector>

#include "base/integer.h"
#include "mine/levels/levelwise.h"

namespace fb {

// The candidates of one size.
struct LevelTally {
  std::uint64_t candidates = 0;
  std::uint64_t frequent = 0;
  std::uint64_t surely_frequent = 0;
  std::uint64_t surely_infrequent = 0;
  std::uint64_t derived = 0;
  std::uint64_t counted = 0;
  // Those whose width is at most 0.05%, and 0.1%, of the rows.
  std::uint64_t within_half_per_mille = 0;
  std::uint64_t within_per_mille = 0;
  Integer total_width;
};

// By size, from 1. `items` is the number of all items, frequent or not. `rule_depth` is at least 1.
std::vector<LevelTally> tally_levels(const Ranking& ranking, std::uint64_t items,
                                     const CounterMaker& make_counter, std::size_t rule_depth,
                                     const LevelLimits& limits, const Run& run);

}  // namespace fb
