#pragma once

#include <string>
#include <string_view>

#include "model/proof.h"

namespace fb {

std::string proof_json(const Proof& proof);

// Anything that is not a proof in a format of this release is an InputError about `name`.
Proof parse_proof(std::string_view json, const std::string& name);

}  // namespace fb
