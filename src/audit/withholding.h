#pragma once

#include <span>
#include <vector>

#include "audit/verdict.h"

namespace fb {

// For each exposed group, what becomes of it without each table of the source in turn.
std::vector<std::vector<freqbound::Withholding>> try_withholding(const Source& source, const Groups& groups,
                                                                 std::span<const Examined* const> exposed,
                                                                 std::uint64_t threshold, const Run& run);

}  // namespace fb
