#pragma once

#include <vector>

#include "bound/cell_space.h"
#include "bound/engine.h"

namespace fb {

// A Problem over a CellSpace, as a Program in integers.
struct Tabulation {
  struct Row {
    // Null for a link, and for a row that is there only to be branched on.
    const Constraint* constraint = nullptr;
    // The constraint's form is the row times this.
    Rational step = 1;
    // For a row to branch on: its formula, by number.
    std::optional<std::size_t> pivotal{};
  };

  Program program;
  std::vector<Row> rows;
  // The program counts rows in units of 1 / scale. In whole rows it is 1.
  Integer scale = 1;
  // The number of the first target among the formulae.
  std::size_t first_target = 0;
};

Tabulation tabulate(const Problem& problem, const Targets& targets, const CellSpace& space);

// With no columns yet: a row for each constraint in turn, except those that forbid rows.
Tabulation tabulate_rows(const Problem& problem);

}  // namespace fb
