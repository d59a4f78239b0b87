#pragma once

#include <memory>

#include "bound/engine.h"

namespace fb {

// Column generation: it takes a problem of any width, and lists only the cells that it needs.
std::unique_ptr<Engine> make_column_engine(const Problem& problem, const Targets& targets, Budget& budget);

}  // namespace fb
