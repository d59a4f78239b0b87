#include "bound/engine.h"

#include <utility>

namespace fb {

LinearForm Objective::form(const Targets& targets) const {
  LinearForm form;
  for (const auto& [target, coefficient] : terms) form.push_back({coefficient, targets.formulae[target]});
  return form;
}

LinearForm Objective::coefficients() const {
  LinearForm form;
  for (const auto& [target, coefficient] : terms) form.push_back({coefficient, {}});
  return form;
}

void keep_better(Minimum& best, Minimum other) {
  if (best.infeasible) return;
  if (other.infeasible) {
    best = std::move(other);
    return;
  }
  if (other.bound > best.bound || (other.bound == best.bound && !other.argument.empty())) {
    best.bound = std::move(other.bound);
    best.argument = std::move(other.argument);
  }
  if (other.reached && (!best.reached || other.reached < best.reached)) {
    best.reached = std::move(other.reached);
    best.witness = std::move(other.witness);
  }
  if (other.ray) best.ray = std::move(other.ray);
  best.nearly = best.nearly || other.nearly;
}

}  // namespace fb
