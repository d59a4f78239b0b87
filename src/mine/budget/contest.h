#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "mine/budget/cutoff.h"
#include "mine/budget/worth.h"
#include "model/summary.h"

namespace fb {

// By grade, the items that are above the cutoff, commonest first.
using Entrants = std::array<std::vector<Rank>, Worth::kWorstGrade + 1>;

inline void widen(Summary::Tolerance& tolerance, Summary::Tolerance least) {
  tolerance = {std::max(tolerance.below, least.below), std::max(tolerance.above, least.above)};
}

// What the threads of both searches share.
struct Contest {
  const Vocabulary& vocabulary;
  const Ranking& ranking;
  Worth worth;
  Cutoff cutoff;
  // Lower ranks enter only as single items.
  Rank first_paired = 0;

  // The count of a pair if its items were independent.
  [[nodiscard]] double chance_count(Rank a, Rank b) const {
    return static_cast<double>(ranking.counts[a]) * static_cast<double>(ranking.counts[b]) /
           static_cast<double>(ranking.rows);
  }

  [[nodiscard]] bool exclusive(Rank a, Rank b) const {
    return vocabulary.items[ranking.items[a]].attribute == vocabulary.items[ranking.items[b]].attribute;
  }
};

}  // namespace fb
