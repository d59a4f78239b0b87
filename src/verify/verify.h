#pragma once

#include <optional>
#include <string>

#include "base/run.h"
#include "model/proof.h"
#include "model/source.h"

namespace fb {

// Why the proof does not hold for the source, or nothing if it does. It trusts nothing in the proof, and
// shares no code with the search: only the model and exact numbers.
std::optional<std::string> objection_to(const Proof& proof, Source source, const Run& run);

// "A & B >= 30%".
std::string inequality_text(const Proof::Inequality& inequality, bool counts);

}  // namespace fb
