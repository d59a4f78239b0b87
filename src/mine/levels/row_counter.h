#pragma once

#include "base/run.h"
#include "mine/levels/counter.h"
#include "model/dataset.h"

namespace fb {

// Indexes the rows. The counters do not refer to `data` afterwards, only to `ranking`. Its counts must be
// those of `data`, but need not rise.
CounterMaker row_counters(const Dataset& data, const Ranking& ranking, const Run& run);

}  // namespace fb
