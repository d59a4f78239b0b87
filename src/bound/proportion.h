#pragma once

#include <optional>

#include "model/formula.h"

namespace fb {

// The number that makes `b` into `a`, term for term, if there is one. Formulae count as one if they hold in
// the same rows, however they are written; very wide ones must be written alike.
std::optional<Rational> proportion(const Schema& schema, const LinearForm& a, const LinearForm& b);

}  // namespace fb
