#pragma once

#include <cstdint>
#include <vector>

#include "freqbound/queries.h"
#include "freqbound/summary.h"

namespace freqbound {

struct SummaryBudget {
  /// The most itemsets to store, single items included. From 1 to 100,000,000.
  std::uint64_t itemsets = 0;
  /// Items in fewer rows are neither named nor stored.
  std::uint64_t min_item_count = 5;
  /// Queries like those that will be asked. Only which items each one names is used.
  std::vector<Query> workload{};
};

/// Stores the itemsets that narrow intervals most, whatever their counts, so the summary can hold counts of
/// rare combinations. It can be bounded but not mined. Its bytes depend neither on the order of the rows nor
/// on the number of threads.
FREQBOUND_API Summary summarize_within(const Data& data, const SummaryBudget& budget,
                                       const Control& control = {});

/// Throws the InputError that a call would for the numbers, so that a mistake need not wait for the data.
FREQBOUND_API void validate_budget(const SummaryBudget& budget);

}  // namespace freqbound
