#include "bound/problem.h"

#include <algorithm>
#include <utility>

namespace fb {
namespace {

class ConstraintBuilder {
 public:
  ConstraintBuilder(const Setting& setting, const FactList& facts) : whole_rows_(setting.whole_rows) {
    constraints_.reserve(facts.size() + 1);
    if (setting.unit == Unit::share) {
      total_ = 1;
      constraints_.push_back({{Term{}}, {total_, total_}});
    }
    for (const Fact* fact : facts) {
      if (!total_ && states_total(*fact) && fact->range.exact()) total_ = fact->range.lower;
    }
    for (const Fact* fact : facts) add(*fact);
  }

  std::vector<Constraint> take() && { return std::move(constraints_); }

 private:
  void add(const Fact& fact) {
    if (!fact.share) return add_range(fact, fact.quantity.terms, fact.range);
    if (fact.quantity.condition || !total_) return add_rate(fact);
    Range range = fact.range;
    if (range.lower) *range.lower *= *total_;
    if (range.upper) *range.upper *= *total_;
    add_range(fact, fact.quantity.terms, std::move(range));
  }

  void add_range(const Fact& fact, const LinearForm& form, Range range) {
    if (whole_rows_) {
      const Rational step = step_of(form);
      if (range.lower) range.lower = step * (*range.lower / step).ceil();
      if (range.upper) range.upper = step * (*range.upper / step).floor();
    }
    // No value is left. As two constraints, this is a contradiction like any other.
    if (range.lower && range.upper && *range.lower > *range.upper) {
      constraints_.push_back({form, {std::exchange(range.lower, std::nullopt), std::nullopt}, &fact});
    }
    constraints_.push_back({form, std::move(range), &fact});
  }

  void add_rate(const Fact& fact) {
    const Formula condition = fact.quantity.condition.value_or(Formula());
    const auto add_end = [&](const Rational& rate, Range range) {
      LinearForm form = fact.quantity.terms;
      for (Term& term : form) term.formula = term.formula & condition;
      if (!rate.is_zero()) form.push_back({-rate, condition});
      constraints_.push_back({std::move(form), std::move(range), &fact, rate});
    };
    const auto& [lower, upper] = fact.range;
    if (lower && fact.range.exact()) {
      add_end(*lower, {0, 0});
    } else {
      if (lower && (fact.quantity.linear || *lower != 0)) add_end(*lower, {0, std::nullopt});
      if (upper && (fact.quantity.linear || *upper != 1)) add_end(*upper, {std::nullopt, 0});
    }
    if (whole_rows_) constraints_.push_back({{{1, condition}}, {1, std::nullopt}, &fact});
  }

  bool whole_rows_;
  std::optional<Rational> total_;
  std::vector<Constraint> constraints_;
};

}  // namespace

FactList list_of(const std::vector<Fact>& facts) {
  FactList list;
  list.reserve(facts.size());
  for (const Fact& fact : facts) list.push_back(&fact);
  return list;
}

bool Constraint::forbids() const {
  return range.upper && range.upper->is_zero() && range.holds(0) &&
         std::ranges::all_of(form, [](const Term& term) { return term.coefficient.sign() > 0; });
}

Problem::Problem(const Setting& setting, const FactList& facts)
    : setting_(setting),
      storage_(std::make_shared<std::vector<Constraint>>(ConstraintBuilder(setting, facts).take())) {
  constraints_.reserve(storage_->size());
  for (const Constraint& constraint : *storage_) {
    constraints_.push_back(&constraint);
    const Term& first = constraint.form[0];
    if (constraint.form.size() != 1 || !first.formula.is_true() || first.coefficient != 1 ||
        !constraint.range.upper)
      continue;
    const auto rank = [](const Constraint& total) {
      return std::pair(total.range.upper, !total.range.exact());
    };
    if (total_ == nullptr || rank(constraint) < rank(*total_)) total_ = &constraint;
  }
}

bool Problem::admits(const Population& population) const {
  std::vector<const LinearForm*> forms;
  forms.reserve(constraints_.size());
  for (const Constraint* constraint : constraints_) forms.push_back(&constraint->form);
  const auto holds = [](const Constraint* constraint, const Rational& value) {
    return constraint->range.holds(value);
  };
  const auto allowed = [&](const Rational& weight) {
    return weight.sign() >= 0 && (!setting_.whole_rows || weight.is_whole());
  };
  return std::ranges::all_of(population.weights, allowed) &&
         std::ranges::equal(constraints_, population.values_of(forms), holds);
}

Problem Problem::part(std::vector<const Constraint*> constraints) const {
  Problem part = *this;
  part.constraints_ = std::move(constraints);
  return part;
}

std::vector<const Formula*> Problem::formulae(std::span<const Formula> more) const {
  std::vector<const Formula*> all;
  all.reserve(constraints_.size() + more.size());
  for (const Constraint* constraint : constraints_) {
    for (const Term& term : constraint->form) all.push_back(&term.formula);
  }
  for (const Formula& formula : more) all.push_back(&formula);
  return all;
}

}  // namespace fb
