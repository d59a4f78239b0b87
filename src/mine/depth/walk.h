#pragma once

#include <cstdint>
#include <optional>

#include "base/integer.h"
#include "base/run.h"
#include "mine/depth/frame.h"
#include "mine/depth/reporter.h"
#include "mine/too_many.h"

namespace fb {

struct WalkLimits {
  std::size_t max_size = SIZE_MAX;
  // More is a TooManyResults.
  std::optional<std::uint64_t> max_sets;
};

struct WalkTotals {
  // Without the empty set.
  Integer itemsets;
  Widest widest;
};

// Runs the search that frame.h describes.
WalkTotals walk(const Start& start, const Ranking& ranking, const WalkLimits& limits,
                const Destination& destination, const Run& run);

// Counts for as long as that is far cheaper than listing, in order to throw TooManyResults before a listing
// has filled a disk.
void check_number_cheaply(const Start& start, const Ranking& ranking, const WalkLimits& limits,
                          const Run& run);

}  // namespace fb
