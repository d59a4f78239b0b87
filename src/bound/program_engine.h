#pragma once

#include <memory>

#include "bound/cell_space.h"
#include "bound/engine.h"

namespace fb {

// Solves the whole linear program of a CellSpace, exactly, and branches on it for whole rows.
std::unique_ptr<Engine> make_program_engine(const Problem& problem, const Targets& targets, CellSpace space);

}  // namespace fb
