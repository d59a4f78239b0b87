#pragma once

#include <span>

#include "mine/depth/frame.h"
#include "model/summary.h"

namespace fb {

// The search with no rows at all: every count is derived from a non-derivable summary. It, `ranking` and
// `run` must outlive the walk.
Start start_on_summary(const Summary& summary, const Ranking& ranking, Goal goal,
                       std::span<const Rank> required, const Run& run);

}  // namespace fb
