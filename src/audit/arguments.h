#pragma once

#include <span>
#include <string>
#include <vector>

#include "audit/verdict.h"

namespace fb {

// For each exposed group, the reasoning that a reader could follow, with the facts that it cites.
std::vector<std::string> argue(const Source& source, const Groups& groups,
                               std::span<const Examined* const> exposed, std::uint64_t threshold,
                               const Run& run);

}  // namespace fb
