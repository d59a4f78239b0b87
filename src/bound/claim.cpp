#include "bound/claim.h"

#include <map>
#include <utility>

#include "model/formula_text.h"
#include "model/grid.h"

namespace fb {
namespace {

Proof::Inequality premise_of(const Schema& schema, const Constraint& constraint, bool upper) {
  if (constraint.rate) {
    const Quantity& quantity = constraint.fact->quantity;
    return {quantity_text(schema, quantity), upper, *constraint.rate, !quantity.condition};
  }
  const LinearForm& form = constraint.form;
  const Quantity quantity{form, std::nullopt, form.size() != 1 || form[0].coefficient != 1};
  return {quantity_text(schema, quantity), upper,
          (upper ? constraint.range.upper : constraint.range.lower).value_or(0)};
}

}  // namespace

std::optional<Proof::Claim> make_claim(const Problem& problem, const Argument& argument,
                                       const std::optional<Conclusion>& conclusion) {
  constexpr std::size_t kMostAttributesAfterSat = 30;
  const Schema& schema = problem.schema();
  if (argument.empty() || (argument[0].by_sat && CellGrid::spanning(schema, problem.formulae()).axes.size() >
                                                     kMostAttributesAfterSat))
    return std::nullopt;
  Proof::Claim claim;
  claim.whole_rows = problem.setting().whole_rows;
  if (conclusion)
    claim.conclusion = {quantity_text(schema, *conclusion->quantity), conclusion->upper, conclusion->value};
  std::map<std::pair<const Constraint*, bool>, std::size_t> numbers;
  for (const ArgumentStep& step : argument) {
    Proof::Step& stated = claim.steps.emplace_back(
        Proof::Step{.threshold = step.threshold, .contradiction = step.contradiction});
    if (step.split) stated.split = formula_text(schema, *step.split);
    for (const auto& [constraint, multiplier] : step.uses) {
      const bool upper = multiplier.sign() < 0;
      const auto [place, added] = numbers.try_emplace({constraint, upper}, claim.premises.size());
      if (added) claim.premises.push_back(premise_of(schema, *constraint, upper));
      stated.premises.emplace_back(place->second, multiplier.abs());
    }
    for (const auto& [depth, multiplier] : step.cases) stated.cases.emplace_back(depth, multiplier.abs());
  }
  return claim;
}

}  // namespace fb
