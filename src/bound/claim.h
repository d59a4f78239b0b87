#pragma once

#include <optional>

#include "bound/argument_text.h"
#include "model/proof.h"

namespace fb {

// An argument that is not empty, as a proof file states it. With no conclusion, it claims a conflict.
Proof::Claim make_claim(const Problem& problem, const Argument& argument,
                        const std::optional<Conclusion>& conclusion);

}  // namespace fb
