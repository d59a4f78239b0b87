#pragma once

#include <optional>

#include "bound/argument_text.h"
#include "model/proof.h"

namespace fb {

// The argument as a proof file states it. With no conclusion, it claims a conflict. Nothing if it is empty,
// or rests on a SAT search that the checker could not repeat.
std::optional<Proof::Claim> make_claim(const Problem& problem, const Argument& argument,
                                       const std::optional<Conclusion>& conclusion);

}  // namespace fb
