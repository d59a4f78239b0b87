#pragma once

#include <cstdint>

#include "base/run.h"
#include "mine/levels/counter.h"
#include "mine/parts/parted_rows.h"
#include "model/dataset.h"
#include "model/summary.h"

namespace fb {

// The non-derivable frequent itemsets. Item numbers are ranks, so the result depends neither on the order of
// the rows nor on anything that is rare.
Summary summarize(const Dataset& data, std::uint64_t min_count, const Run& run);

// The same, from whatever the counters stand for.
Summary summarize(const Vocabulary& vocabulary, const Ranking& ranking, const CounterMaker& make_counter,
                  const Run& run);

// The same, in passes, and only up to a size.
Summary summarize(const PartedRows& rows, const Ranking& ranking, std::size_t max_size, const Run& run);

// Without the names of items that are not frequent, and with ranks for item numbers.
Vocabulary frequent_vocabulary(const Vocabulary& vocabulary, const Ranking& ranking);

}  // namespace fb
