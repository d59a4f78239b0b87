#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "base/integer.h"
#include "freqbound/types/target.h"
#include "mine/depth/walk.h"
#include "mine/source.h"

namespace fb {

using freqbound::Target;

// Which itemsets a search is about, apart from its threshold.
struct ItemFilter {
  std::size_t max_size = SIZE_MAX;
  // Every result has all of these.
  std::vector<Item> required;
  // As if these were in no row.
  std::vector<Item> excluded;
  // Something is required that the source does not have, so there are no results.
  bool unmet = false;
};

// One search, made ready. `source` must outlive it.
class ItemsetSearch {
 public:
  ItemsetSearch(const MiningSource& source, Target target, std::uint64_t min_count, ItemFilter filter);

  [[nodiscard]] const Ranking& ranking() const { return ranking_; }
  // The number of itemsets. More than `max_sets` is a TooManyResults.
  Integer run(const Destination& destination, std::optional<std::uint64_t> max_sets, const Run& run) const;

 private:
  const MiningSource& source_;
  Target target_;
  ItemFilter filter_;
  Ranking ranking_;
};

// The highest threshold that leaves at least `wanted` itemsets. Not for maximal sets.
std::uint64_t threshold_for_top(const MiningSource& source, Target target, const ItemFilter& filter,
                                std::uint64_t wanted, const Run& run);

// The last of the `wanted` highest counts, of which there are at least so many. It reorders them.
std::uint64_t lowest_of_top(std::vector<std::uint64_t>& counts, std::uint64_t wanted);

}  // namespace fb
