#include "bound/session.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"
#include "base/number_text.h"
#include "bound/rate.h"
#include "bound/wide/relaxation.h"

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
  if (!quantities.empty() && options.kind == EngineKind::by_shape && (!engine_ || engine_->slow()))
    relaxation_ = make_relaxation(problem_, targets_, budget);
}

Minimum Session::first_bound(const Objective& objective, const Demand& demand, Budget& budget) {
  Budget part = budget.share(0.2);
  Minimum minimum = relaxation_ && !part.spent() ? relaxation_->minimise(objective, demand, part) : Minimum{};
  Rational negative;
  for (const auto& [target, coefficient] : objective.terms) negative += std::min(coefficient, Rational(0));
  const Constraint* total = problem_.total();
  if (!negative.is_zero() && total == nullptr) return minimum;
  Minimum trivial{.bound = negative.is_zero() ? negative : negative * total->range.upper.value_or(0),
                  .argument = Argument(demand.argument ? 1 : 0)};
  if (demand.argument && !negative.is_zero()) trivial.argument[0].uses.emplace_back(total, negative);
  keep_better(minimum, std::move(trivial));
  return minimum;
}

Minimum Session::improve(Minimum first, const Objective& objective, Demand demand, Budget& budget) {
  demand.known_bound = first.bound;
  Minimum minimum = engine_ && !first.infeasible && !budget.spent()
                        ? engine_->minimise(objective, demand, budget)
                        : Minimum{};
  // Of two arguments for one bound, the first is the simpler.
  keep_better(minimum, std::move(first));
  ensure(!minimum.bound || !minimum.reached || *minimum.bound <= *minimum.reached,
         "no data set is below a proved bound");
  return minimum;
}

Minimum Session::minimise(const Objective& objective, const Demand& demand, Budget& budget) {
  return improve(first_bound(objective, demand, budget), objective, demand, budget);
}

Interval Session::interval(std::size_t quantity, const Demand& demand, Budget& budget, Ends ends) {
  const Asked& asked = asked_[quantity];
  if (asked.rate)
    return rate_interval(*this, asked.objective.terms[0].first, asked.objective.terms[1].first, demand,
                         budget, ends);
  struct Side {
    bool upper;
    Objective objective;
    Minimum first;
  };
  // Both ends get their first bound before either search, which may be the last thing that runs.
  std::vector<Side> sides;
  for (const bool upper : {false, true}) {
    if (ends == (upper ? Ends::lower : Ends::upper)) continue;
    Side& side = sides.emplace_back(Side{upper, asked.objective, {}});
    for (auto& [target, coefficient] : side.objective.terms) coefficient *= upper ? -1 : 1;
    side.first = first_bound(side.objective, demand, budget);
  }
  Interval interval;
  for (Side& side : sides) {
    Budget part = budget.share(&side == &sides.back() ? 1 : 0.5);
    Minimum minimum =
        improve(std::move(side.first), side.objective, reporting(demand, side.upper, budget.run()), part);
    if (minimum.infeasible) return {.contradiction = std::move(minimum.argument)};
    (side.upper ? interval.upper : interval.lower) =
        end_of(std::move(minimum), side.upper, part.spent() || !engine_);
  }
  return interval;
}

}  // namespace fb
