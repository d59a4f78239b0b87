#include "bound/explain.h"

#include <algorithm>
#include <utility>

#include "bound/irreducible.h"
#include "bound/session.h"

namespace fb {
namespace {

constexpr std::int64_t kWorkOnExplaining = 200 * Budget::kMillisecond;

// Fewer steps and terms first, and then fewer multipliers to write out.
std::size_t length_of(const Argument& argument) {
  std::size_t length = argument.empty() ? SIZE_MAX : 0;
  for (const ArgumentStep& step : argument) {
    length += 8 * (1 + step.cases.size());
    for (const auto& [constraint, multiplier] : step.uses) length += 8 + (multiplier.abs() == 1 ? 0 : 1);
  }
  return length;
}

}  // namespace

ShortArgument shorten(const Problem& problem, const Argument& argument, const Conclusion& conclusion,
                      const Run& run) {
  ShortArgument best{problem, argument};
  if (argument.empty() || (argument.size() == 1 && argument[0].uses.empty())) return best;
  // An argument that needs no cases is never traded for one that does.
  const Demand demand{.whole_rows = problem.setting().whole_rows,
                      .exact = true,
                      .argument = true,
                      .whole_row_work = argument.size() > 1 ? kWorkOnExplaining / 10 : 0};
  const auto attempt = [&](const FactList& facts, Budget& budget) -> Trial {
    budget.charge(1000 * facts.size());
    const Problem smaller(problem.setting(), facts);
    Interval interval = Session(smaller, {&conclusion.quantity, 1}, {.plain_arguments = true}, budget)
                            .interval(0, demand, budget, conclusion.upper ? Ends::upper : Ends::lower);
    End& end = conclusion.upper ? interval.upper : interval.lower;
    if (end.bound != conclusion.value || end.argument.empty()) return {};
    Trial trial{Trial::Result::suffices, facts_used(smaller, end.argument)};
    if (length_of(end.argument) <= length_of(best.argument)) best = {smaller, std::move(end.argument)};
    return trial;
  };
  Budget budget(run, kWorkOnExplaining);
  const auto shrink = [&](const FactList& facts) {
    Trial trial = attempt(facts, budget);
    if (trial.result == Trial::Result::suffices) drop_needless_facts(trial.used, attempt, budget);
  };
  shrink(facts_used(problem, argument));

  // A set with nothing to drop need not be the smallest, so look for others that avoid one of its facts.
  FactList all;
  for (const Constraint* constraint : problem.constraints()) {
    if (constraint->fact != nullptr && (all.empty() || all.back() != constraint->fact))
      all.push_back(constraint->fact);
  }
  Budget alternatives(budget, kWorkOnExplaining / 10);
  for (const Fact* avoided : facts_used(best.problem, best.argument)) {
    if (alternatives.spent() || best.argument[0].uses.size() == 1) break;
    const std::int64_t before = budget.left();
    FactList others = all;
    std::erase(others, avoided);
    shrink(others);
    alternatives.charge(before - budget.left());
  }
  return best;
}

std::string explain(const Problem& problem, const Argument& argument, const Conclusion& conclusion,
                    const Run& run) {
  const ShortArgument best = shorten(problem, argument, conclusion, run);
  return argument_text(best.problem, best.argument, conclusion, from_several_files(problem));
}

}  // namespace fb
