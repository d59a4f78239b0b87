#pragma once

#include <memory>

#include "bound/engine.h"

namespace fb {

// An engine for only as many of the constraints nearest to the targets as a small junction tree can take. It
// gives a bound at once, for a slow search to improve on or merely to reach. Null if none fits.
std::unique_ptr<Engine> make_relaxation(const Problem& problem, const Targets& targets, Budget& budget);

}  // namespace fb
