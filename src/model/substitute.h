#pragma once

#include <functional>

#include "model/formula.h"

namespace fb {

// Puts a formula in the place of each atom.
void substitute(Quantity& quantity, const std::function<Formula(Atom)>& meaning);

}  // namespace fb
