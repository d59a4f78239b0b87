#pragma once

#include <functional>

#include "base/budget.h"
#include "bound/problem.h"

namespace fb {

struct Trial {
  enum class Result : std::uint8_t { suffices, falls_short, undecided };

  Result result = Result::undecided;
  // If they suffice: those that the argument used.
  FactList used{};
};

// Drops facts, in ever smaller runs, while the rest still suffice for some claim; `facts` must at the
// start. True if every one that is left was shown to be needed.
bool drop_needless_facts(FactList& facts, const std::function<Trial(const FactList&, Budget&)>& attempt,
                         Budget& budget);

}  // namespace fb
