#pragma once

#include <functional>
#include <memory>

#include "bound/engine.h"

namespace fb {

// Adds whole rows to an engine that has only a fractional bound and a proposal for them. It rounds the bound
// and repairs the proposal; if they do not meet, it turns to the engine that `make_branching` gives, if any.
std::unique_ptr<Engine> with_whole_rows(std::unique_ptr<Engine> fractional, const Problem& problem,
                                        const Targets& targets,
                                        std::function<std::unique_ptr<Engine>(Budget&)> make_branching);

}  // namespace fb
