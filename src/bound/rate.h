#pragma once

#include "bound/session.h"

namespace fb {

// The rate [both] / [condition], over the data sets where the condition is not empty. Both are numbers of
// the session's targets, and `both` implies `condition`.
Interval rate_interval(Session& session, std::size_t both, std::size_t condition, Demand demand,
                       Budget& budget, Ends ends);

}  // namespace fb
