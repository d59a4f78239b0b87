#pragma once

#include <span>

#include "audit/verdict.h"
#include "bound/scope.h"

namespace fb {

// Sets `shares` and `shares_undecided`, for the groups that no data set has shown to be empty.
void find_shared_values(std::span<Examined> examined, const Groups& groups, const Attributes& attributes,
                        Prover& prover, Budget& budget);

}  // namespace fb
