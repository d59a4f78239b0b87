#include "bound/argument.h"

#include <ankerl/unordered_dense.h>

namespace fb {

Rational size_of(const LinearForm& form) {
  Rational size;
  for (const Term& term : form) size += term.coefficient.abs();
  return size;
}

void outweigh_forbidden_rows(ArgumentStep& step, const std::vector<const Constraint*>& forbidding,
                             const Rational& objective_size) {
  if (forbidding.empty()) return;
  Rational size = step.contradiction ? 0 : objective_size;
  for (const auto& [constraint, multiplier] : step.uses) size += multiplier.abs() * size_of(constraint->form);
  for (const auto& [depth, multiplier] : step.cases) size += multiplier.abs();
  if (size.is_zero()) return;
  for (const Constraint* constraint : forbidding)
    step.uses.emplace_back(constraint, -(size / step_of(constraint->form)).ceil());
}

FactList facts_used(const Problem& problem, const Argument& argument) {
  ankerl::unordered_dense::set<const Fact*> used;
  if (problem.total() != nullptr) used.insert(problem.total()->fact);
  for (const ArgumentStep& step : argument) {
    for (const auto& [constraint, multiplier] : step.uses) used.insert(constraint->fact);
  }
  FactList facts;
  for (const Constraint* constraint : problem.constraints()) {
    if (constraint->fact != nullptr && used.erase(constraint->fact) != 0) facts.push_back(constraint->fact);
  }
  return facts;
}

}  // namespace fb
