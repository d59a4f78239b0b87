#include "bound/session.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"
#include "base/number_text.h"
#include "bound/rate.h"

namespace fb {
namespace {

std::optional<Rational> signed_by(std::optional<Rational> value, bool negate) {
  if (value && negate) *value = -*value;
  return value;
}

End end_of(Minimum minimum, bool upper, bool cut_short) {
  return {
      signed_by(minimum.bound, upper), signed_by(minimum.reached, upper), minimum.tight(), false, cut_short,
      std::move(minimum.witness),      std::move(minimum.argument)};
}

}  // namespace

Demand reporting(Demand demand, bool upper, const Run& run) {
  demand.report = [upper, &run](const std::optional<Rational>& bound,
                                const std::optional<Rational>& reached) {
    run.progress([&] {
      const auto text = [&](const std::optional<Rational>& value, Rounding rounding) {
        return value ? decimal_text(upper ? -*value : *value, 7, rounding) : "none yet";
      };
      return fmt::format("{} end: proved {}, reached {}", upper ? "upper" : "lower",
                         text(bound, upper ? Rounding::up : Rounding::down),
                         text(reached, Rounding::nearest));
    });
  };
  return demand;
}

Session::Session(Problem problem, std::span<const Quantity* const> quantities, const EngineOptions& options,
                 Budget& budget)
    : problem_(std::move(problem)) {
  for (const Quantity* quantity : quantities) {
    Asked& asked = asked_.emplace_back(Asked{{}, quantity->condition.has_value()});
    const auto add = [&](Rational coefficient, Formula formula) {
      if (asked.rate) targets_.pivotal.push_back(targets_.formulae.size());
      asked.objective.terms.emplace_back(targets_.formulae.size(), std::move(coefficient));
      targets_.formulae.push_back(std::move(formula));
    };
    for (const Term& term : quantity->terms)
      add(term.coefficient, term.formula & quantity->condition.value_or(Formula()));
    if (quantity->condition) add(1, *quantity->condition);
  }
  if (!budget.spent()) engine_ = choose_engine(problem_, targets_, options, budget);
}

Minimum Session::minimise(const Objective& objective, const Demand& demand, Budget& budget) {
  Minimum minimum = engine_ && !budget.spent() ? engine_->minimise(objective, demand, budget) : Minimum{};
  ensure(!minimum.bound || !minimum.reached || *minimum.bound <= *minimum.reached,
         "no data set is below a proved bound");
  if (minimum.infeasible) return minimum;
  Rational negative;
  for (const auto& [target, coefficient] : objective.terms) negative += std::min(coefficient, Rational(0));
  const Constraint* total = problem_.total();
  if (!negative.is_zero() && total == nullptr) return minimum;
  Rational trivial = negative.is_zero() ? negative : negative * total->range.upper.value_or(0);
  if (minimum.bound && *minimum.bound > trivial) return minimum;
  minimum.bound = std::move(trivial);
  minimum.argument.assign(demand.argument ? 1 : 0, {});
  if (demand.argument && !negative.is_zero()) minimum.argument[0].uses.emplace_back(total, negative);
  return minimum;
}

Interval Session::interval(std::size_t quantity, const Demand& demand, Budget& budget, Ends ends) {
  const Asked& asked = asked_[quantity];
  if (asked.rate)
    return rate_interval(*this, asked.objective.terms[0].first, asked.objective.terms[1].first, demand,
                         budget, ends);
  Interval interval;
  for (const bool upper : {false, true}) {
    if (ends == (upper ? Ends::lower : Ends::upper)) continue;
    Objective objective = asked.objective;
    for (auto& [target, coefficient] : objective.terms) coefficient *= upper ? -1 : 1;
    Budget part(budget, !upper && ends == Ends::both ? budget.left() / 2 : budget.left());
    Minimum minimum = minimise(objective, reporting(demand, upper, budget.run()), part);
    if (minimum.infeasible) return {.contradiction = std::move(minimum.argument)};
    (upper ? interval.upper : interval.lower) = end_of(std::move(minimum), upper, part.spent() || !engine_);
  }
  return interval;
}

}  // namespace fb
