#pragma once

#include "bound/answer.h"
#include "bound/problem.h"

namespace fb {

inline constexpr std::size_t kMostItemsByRules = 16;

// Method::rules and Method::inclusion_exclusion. They use only the facts on itemsets of the query's items.
Answer by_itemsets(const Source& source, const Setting& setting, const Quantity& query,
                   const BoundOptions& options, const Run& run);

}  // namespace fb
