#pragma once

#include <span>

#include "audit/verdict.h"

namespace fb {

// Sets `shares` and `shares_undecided`, for the groups that no data set has shown to be empty.
void find_shared_values(std::span<Examined> examined, const Groups& groups, Prover& prover, Budget& budget);

}  // namespace fb
