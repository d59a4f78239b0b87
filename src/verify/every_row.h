#pragma once

#include "base/run.h"
#include "model/formula.h"

namespace fb {

// Whether, in every possible row, the coefficients of the formulae that hold add up to 0 or more. A form
// too entangled to search is a StoppedError.
bool never_negative(const Schema& schema, const LinearForm& form, const Run& run);

}  // namespace fb
