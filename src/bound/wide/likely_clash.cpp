#include "bound/wide/likely_clash.h"

#include <algorithm>
#include <vector>

namespace fb {
namespace {

// A formula that holds, or fails, in all but `misses` rows.
struct Likely {
  SatSearch::Wish wish;
  Rational misses;
  const Constraint* constraint;
};

// The surest first.
std::vector<Likely> likely_formulae(const Problem& problem, const Circuit& circuit, const Rational& rows) {
  std::vector<Likely> likely;
  for (std::size_t k = 0; k < problem.constraints().size(); ++k) {
    const Constraint* constraint = problem.constraints()[k];
    if (constraint->form.size() != 1 || constraint->form[0].coefficient != 1 || constraint->forbids() ||
        constraint == problem.total())
      continue;
    const Rational if_held = rows - constraint->range.lower.value_or(0);
    const Rational if_failed = constraint->range.upper.value_or(rows);
    if (std::min(if_held, if_failed) < rows)
      likely.push_back(
          {{circuit.first_formula[k], if_held < if_failed}, std::min(if_held, if_failed), constraint});
  }
  std::ranges::stable_sort(likely, {}, &Likely::misses);
  return likely;
}

}  // namespace

std::optional<ArgumentStep> find_likely_clash(const Problem& problem, const Circuit& circuit, SatSearch& sat,
                                              Budget& budget) {
  if (!problem.has_exact_total() || circuit.forbidding.empty()) return std::nullopt;
  const Rational rows = problem.total()->range.upper.value_or(0);
  const std::vector<Likely> likely = likely_formulae(problem, circuit, rows);
  using Chosen = std::vector<const Likely*>;
  const auto misses = [](const Chosen& chosen) {
    Rational sum;
    for (const Likely* entry : chosen) sum += entry->misses;
    return sum;
  };
  // Cuts `chosen` down to those that clash, if SAT sees a clash within that many conflicts.
  const auto clashes = [&](Chosen& chosen, int conflicts) {
    std::vector<SatSearch::Wish> wishes;
    for (const Likely* entry : chosen) wishes.push_back(entry->wish);
    const std::optional<std::vector<std::size_t>> core = sat.clash_among(wishes, conflicts, budget);
    if (!core) return false;
    Chosen kept;
    for (const std::size_t place : *core) kept.push_back(chosen[place]);
    chosen = std::move(kept);
    return true;
  };
  const auto contradiction = [&](const Chosen& chosen) {
    ArgumentStep step{.contradiction = true, .by_sat = true};
    Rational on_total = 1;
    for (const Likely* entry : chosen) {
      step.uses.emplace_back(entry->constraint, entry->wish.holds ? 1 : -1);
      if (entry->wish.holds) on_total -= 1;
    }
    if (!on_total.is_zero()) step.uses.emplace_back(problem.total(), on_total);
    return step;
  };

  // Short clashes show by propagation alone. Each that misses too much is broken up, to uncover the next.
  constexpr int kFewConflicts = 10;
  Chosen open;
  for (const Likely& entry : likely) open.push_back(&entry);
  for (Chosen core = open; !budget.spent() && clashes(core, kFewConflicts); core = open) {
    if (misses(core) < rows) return contradiction(core);
    if (core.empty()) return std::nullopt;
    std::erase(open, core.back());
  }
  // As many of the surest as can be afforded make a long one, which may take a real search.
  constexpr int kManyConflicts = 16'000;
  Chosen surest;
  Rational spent;
  for (const Likely& entry : likely) {
    spent += entry.misses;
    if (spent < rows) surest.push_back(&entry);
  }
  return clashes(surest, kManyConflicts) && misses(surest) < rows ? std::optional(contradiction(surest))
                                                                  : std::nullopt;
}

}  // namespace fb
