#pragma once

#include <memory>

#include "bound/engine.h"

namespace fb {

// Users never pick an engine; tests do, to compare them.
enum class EngineKind : std::uint8_t { by_shape, listed, junction_tree, interior_point, column_generation };

struct EngineOptions {
  EngineKind kind = EngineKind::by_shape;
  // Leave out reductions that make an argument longer than it need be.
  bool plain_arguments = false;
};

// Null if the budget runs out first, or if the kind asked for cannot take the problem.
std::unique_ptr<Engine> choose_engine(const Problem& problem, const Targets& targets,
                                      const EngineOptions& options, Budget& budget);

}  // namespace fb
