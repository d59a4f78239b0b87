#pragma once

#include <optional>

#include "bound/cell_space.h"
#include "bound/engine.h"

namespace fb {

// A column for each state of a junction tree, linked so that neighbours agree on their messages. On a tree,
// tables that agree always come from one data set, so nothing is lost. Nothing if that takes more than
// `most_states`.
std::optional<CellSpace> junction_space(const Problem& problem, const Targets& targets,
                                        std::size_t most_states, Budget& budget);

}  // namespace fb
