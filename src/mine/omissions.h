#pragma once

#include <cstdint>
#include <span>

#include "base/run.h"
#include "model/summary.h"

namespace fb {

// Readies a summary to stand in for its data, which has this vocabulary and these counts of items. It loses
// the names of rare yes/no columns and the cuts that are rare values, and gains its Omissions.
void account_for_omissions(Summary& summary, const Vocabulary& data, std::span<const std::uint64_t> counts,
                           const Run& run);

}  // namespace fb
