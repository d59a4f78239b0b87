#pragma once

#include <optional>

#include "bound/engine.h"

namespace fb {

// Whole rows that fit the problem, with an objective of at most `highest` if that is given, found by changing
// the rows of `start` one value at a time. They have been checked exactly.
std::optional<Population> repair_rows(const Problem& problem, const Targets& targets,
                                      const Objective& objective, const std::optional<Rational>& highest,
                                      const Population& start, Budget& budget);

}  // namespace fb
