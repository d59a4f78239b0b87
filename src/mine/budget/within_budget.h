#pragma once

#include <cstdint>

#include "base/run.h"
#include "mine/budget/worth.h"
#include "model/dataset.h"
#include "model/summary.h"

namespace fb {

struct BudgetRequest {
  // Both are at least 1.
  std::uint64_t itemsets = 1;
  std::uint64_t min_item_count = 1;
  // No query lists an item twice.
  Workload workload{};
};

// A summary of Kind::budget. It depends neither on the order of the rows, nor on the number of threads, nor
// on any item in fewer than min_item_count rows.
Summary summarize_within_budget(const Dataset& data, const BudgetRequest& request, const Run& run);

}  // namespace fb
