#pragma once

#include <span>

#include "mine/depth/frame.h"
#include "model/dataset.h"

namespace fb {

// The search over rows. It does not refer to `data` afterwards.
Start start_on_rows(const Dataset& data, const Ranking& ranking, Goal goal, std::span<const Rank> required);

}  // namespace fb
