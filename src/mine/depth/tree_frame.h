#pragma once

#include <span>

#include "mine/depth/frame.h"
#include "model/summary.h"

namespace fb {

// A walk over sets that are already stored, so that they are filtered and written like any others. The items
// of `tree` are ranks, `required` rises, and both must outlive the walk.
Start start_on_tree(const ItemsetTree& tree, std::span<const Rank> required);

}  // namespace fb
