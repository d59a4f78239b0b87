// Dinkelbach's method. No data set has a rate below r exactly when [F & G] - r[G] is never negative, and one
// that makes it negative has a lower rate to try next. That asks an engine only for linear objectives, so
// it serves every engine, and whole rows too.
#include "bound/rate.h"

#include <utility>

namespace fb {
namespace {

// Values are negated for the upper end, so that either end is a minimum.
class RateEnd {
 public:
  RateEnd(Session& session, std::size_t both, std::size_t condition, bool upper,
          const Minimum& least_condition)
      : session_(session),
        both_(both),
        condition_(condition),
        sign_(upper ? -1 : 1),
        least_condition_(least_condition) {
    end_.bound = upper ? -1 : 0;
    end_.argument.resize(1);
  }

  // `start` fits, in whole rows if the demand asks for them, and its condition is not empty.
  End solve(const std::optional<Population>& start, const std::optional<Population>& relaxed_start,
            Demand demand, Budget& budget) && {
    const bool whole_rows = std::exchange(demand.whole_rows, false);
    descend(relaxed_start, demand, budget);
    if (whole_rows && !(end_.witness && std::ranges::all_of(end_.witness->weights, &Rational::is_whole) &&
                        end_.reached == end_.bound)) {
      end_.reached.reset();
      end_.witness.reset();
      demand.whole_rows = true;
      Budget part(budget, 2 * demand.whole_row_work);
      demand.whole_row_work /= 2;
      descend(start, demand, part);
    }
    end_.tight = end_.reached == end_.bound;
    end_.cut_short = budget.spent();
    end_.only_approached = !end_.tight && limit_ == end_.bound;
    for (std::optional<Rational>* value : {&end_.bound, &end_.reached}) {
      if (*value) **value *= sign_;
    }
    return std::move(end_);
  }

 private:
  [[nodiscard]] std::optional<Rational> rate_of(const Population& rows) const {
    const Rational condition = rows.value_of({{1, session_.targets().formulae[condition_]}});
    if (condition.is_zero()) return std::nullopt;
    return rows.value_of({{sign_, session_.targets().formulae[both_]}}) / condition;
  }

  void offer(std::optional<Population> witness) {
    std::optional<Rational> rate = witness ? rate_of(*witness) : std::nullopt;
    if (!rate || (end_.reached && *end_.reached <= *rate)) return;
    end_.reached = std::move(rate);
    end_.witness = std::move(witness);
  }

  void descend(const std::optional<Population>& start, const Demand& demand, Budget& budget) {
    offer(start);
    limit_.reset();
    for (std::optional<Rational> rate = end_.reached; rate && end_.reached != end_.bound;) {
      Minimum minimum = session_.minimise({{{both_, sign_}, {condition_, -*rate}}}, demand, budget);
      offer(std::move(minimum.witness));
      improve_bound(*rate, minimum, demand);
      if (minimum.ray) limit_ = rate_of(*minimum.ray);
      const std::optional<Rational> next = limit_ && limit_ < end_.reached ? limit_ : end_.reached;
      rate = next < rate ? next : std::nullopt;
    }
  }

  // From [F & G] - rate[G] >= b. If b is below 0, it takes a least size g of the condition: rate + b / g.
  void improve_bound(const Rational& rate, Minimum& minimum, const Demand& demand) {
    if (!minimum.bound) return;
    Rational weight;
    if (minimum.bound->sign() < 0) {
      if (demand.whole_rows || !least_condition_.bound || least_condition_.bound->sign() <= 0) return;
      weight = -*minimum.bound / *least_condition_.bound;
    }
    if (rate - weight <= end_.bound) return;
    end_.bound = rate - weight;
    end_.argument = std::move(minimum.argument);
    if (weight.is_zero() || end_.argument.empty()) return;
    if (least_condition_.argument.empty()) return end_.argument.clear();
    for (const auto& [constraint, multiplier] : least_condition_.argument[0].uses)
      end_.argument[0].uses.emplace_back(constraint, weight * multiplier);
  }

  Session& session_;
  std::size_t both_;
  std::size_t condition_;
  int sign_;
  const Minimum& least_condition_;
  End end_;
  // The rate of rows that can be added without end.
  std::optional<Rational> limit_;
};

// A data set whose condition is not empty, from the search for its largest size.
std::optional<Population> nonempty(Minimum largest) {
  if (!largest.witness || !largest.reached) return std::nullopt;
  if (!largest.ray) return largest.reached->is_zero() ? std::nullopt : std::move(largest.witness);
  for (std::size_t k = 0; k < largest.ray->cells.count; ++k) {
    largest.witness->cells.add(largest.ray->cells[k]);
    largest.witness->weights.push_back(largest.ray->weights[k]);
  }
  return std::move(largest.witness);
}

}  // namespace

Interval rate_interval(Session& session, std::size_t both, std::size_t condition, Demand demand,
                       Budget& budget, Ends ends) {
  demand.exact = demand.witness = true;
  Demand relaxed = demand;
  relaxed.whole_rows = false;
  const auto size_of_condition = [&](int sign, Demand asked) {
    Budget part = budget.share(0.25);
    asked.whole_row_work /= 4;
    return session.minimise({{{condition, sign}}}, asked, part);
  };
  Minimum largest = size_of_condition(-1, demand);
  if (largest.infeasible) return {.contradiction = std::move(largest.argument)};
  if (largest.bound && largest.bound->is_zero() && largest.reached)
    return {.condition = RateCondition::always_empty};
  const std::optional<Population> start = nonempty(std::move(largest));
  const std::optional<Population> relaxed_start =
      start || !demand.whole_rows ? start : nonempty(size_of_condition(-1, relaxed));
  const Minimum least = size_of_condition(1, relaxed);

  Interval interval;
  const auto positive = [](const Minimum& minimum) { return minimum.bound && minimum.bound->sign() > 0; };
  if (!positive(least) && !(demand.whole_rows && positive(size_of_condition(1, demand))))
    interval.condition = RateCondition::may_be_empty;
  for (const bool upper : {false, true}) {
    if (ends == (upper ? Ends::lower : Ends::upper)) continue;
    Budget part = budget.share(!upper && ends == Ends::both ? 0.5 : 1);
    (upper ? interval.upper : interval.lower) =
        RateEnd(session, both, condition, upper, least).solve(start, relaxed_start, demand, part);
  }
  return interval;
}

}  // namespace fb
