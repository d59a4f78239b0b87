#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bound/session.h"

namespace fb {

using freqbound::Consistency;

// The default for one question. A time limit raises it to what the time could pay for.
std::int64_t work_for_each(std::size_t questions, const Run& run);

struct Fit {
  Consistency consistency = Consistency::undecided;
  Argument contradiction{};
  std::optional<Population> witness{};
};

// Whether any data set fits. It takes the components one at a time.
Fit satisfy(const Problem& problem, const Demand& demand, const EngineOptions& options, Budget& budget);

// The intervals of many quantities, each within `work`, on all the run's threads. An end is tight, and has
// a witness, only with a data set for the whole problem, the components that it does not touch too.
std::vector<Interval> solve_intervals(const Problem& problem, std::span<const Quantity* const> quantities,
                                      const Demand& demand, const EngineOptions& options, std::int64_t work,
                                      const Run& run);

}  // namespace fb
