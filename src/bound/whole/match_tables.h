#pragma once

#include <optional>
#include <vector>

#include "base/budget.h"
#include "bound/problem.h"
#include "bound/whole/guide.h"

namespace fb {

// What whole rows must meet beside the problem.
struct CoreGoal {
  // In rising order. The constraint names no others.
  std::vector<std::uint32_t> attributes;
  Constraint constraint;
};

struct Matched {
  // They have been checked exactly against the problem.
  std::optional<Population> rows{};
  // If there are none: the attributes of the table that could not be had, in rising order, if it was one
  // table.
  std::vector<std::uint32_t> obstacle{};
};

// Seeks whole rows that fit, by giving them a table near the guide's on the attributes of each constraint.
// With no goal they keep to the cells that the guide uses, as far as they can.
Matched match_tables(const Problem& problem, const Guide& guide, const CoreGoal* goal, Budget& budget);

}  // namespace fb
