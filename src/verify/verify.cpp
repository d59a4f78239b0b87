#include "verify/verify.h"

#include <algorithm>
#include <map>
#include <utility>

#include "model/fact_text.h"
#include "verify/every_row.h"
#include "verify/premises.h"

namespace fb {
namespace {

// form >= least.
struct AtLeast {
  LinearForm form{};
  Rational least{};
};

AtLeast as_at_least(const Quantity& quantity, const Proof::Inequality& inequality) {
  AtLeast result{quantity.terms, inequality.value};
  if (quantity.condition || inequality.share) {
    const Formula condition = quantity.condition.value_or(Formula());
    for (Term& term : result.form) term.formula = term.formula & condition;
    result.form.push_back({-std::exchange(result.least, 0), condition});
  }
  if (!inequality.upper) return result;
  for (Term& term : result.form) term.coefficient = -term.coefficient;
  result.least = -result.least;
  return result;
}

// Each check throws an InputError that says what fails.
class Checker {
 public:
  Checker(const Proof& proof, Source source, const Run& run) : source_(std::move(source)), run_(run) {
    if (proof.counts != (source_.unit() == Unit::count))
      fail("the proof is in {}, and the source is not", proof.counts ? "counts" : "shares");
    // Reading names can add rare items to the schema, so all are read before any is looked up.
    for (const Proof::Claim& claim : proof.claims) {
      std::vector<const Quantity*> named;
      if (claim.conclusion) named.push_back(read(claim.conclusion->quantity));
      for (const Proof::Inequality& premise : claim.premises) named.push_back(read(premise.quantity));
      for (const Proof::Step& step : claim.steps) {
        if (step.split) named.push_back(read(*step.split));
      }
      source_.refuse_overlap(named);
    }
    premises_.emplace(source_);
  }

  void check(const Proof::Claim& claim) const {
    const bool counts = source_.unit() == Unit::count;
    if (claim.whole_rows && !counts) fail("it counts whole rows, and the source has only shares");
    std::vector<AtLeast> premises;
    for (const Proof::Inequality& premise : claim.premises) {
      const Quantity& quantity = quantities_.at(premise.quantity);
      const auto implies = [&](const Range& range) {
        return premise.upper ? range.upper && *range.upper <= premise.value
                             : range.lower && *range.lower >= premise.value;
      };
      if (!premises_ ||
          std::ranges::none_of(premises_->stated(quantity, premise.share, claim.whole_rows), implies)) {
        fail("the source does not say that {}", inequality_text(premise, counts));
      }
      premises.push_back(as_at_least(quantity, premise));
    }
    std::optional<AtLeast> wanted;
    if (claim.conclusion) wanted = as_at_least(quantities_.at(claim.conclusion->quantity), *claim.conclusion);
    check_steps(claim, premises, wanted);
  }

 private:
  const Quantity* read(const std::string& text) {
    const auto [entry, added] = quantities_.try_emplace(text);
    if (added)
      entry->second =
          bind_names(parse_quantity(text), text, [&](const Name& name) { return source_.admit(name); });
    return &entry->second;
  }

  void check_steps(const Proof::Claim& claim, const std::vector<AtLeast>& premises,
                   const std::optional<AtLeast>& wanted) const {
    // The cases in force, and for each the other case while that is still to come.
    std::vector<AtLeast> cases;
    std::vector<std::optional<AtLeast>> others;
    for (std::size_t k = 0; k < claim.steps.size(); ++k) {
      const Proof::Step& step = claim.steps[k];
      if (step.split) {
        const Quantity& split = quantities_.at(*step.split);
        if (!claim.whole_rows || split.linear || split.condition)
          fail("step {} splits on what need not be a whole number", k + 1);
        cases.push_back({{{-1, split.terms[0].formula}}, -step.threshold});
        others.emplace_back(AtLeast{split.terms, step.threshold + 1});
        continue;
      }
      if (!step.contradiction && !wanted) fail("step {} shows no contradiction", k + 1);
      check_leaf(k + 1, step, premises, cases, step.contradiction ? std::nullopt : wanted, claim.whole_rows);
      for (; !others.empty() && !others.back(); cases.pop_back()) others.pop_back();
      if (others.empty()) {
        if (k + 1 < claim.steps.size()) fail("step {} belongs to no case", k + 2);
        return;
      }
      cases.back() = std::exchange(others.back(), std::nullopt).value_or(AtLeast{});
    }
    fail("its steps do not cover every case");
  }

  void check_leaf(std::size_t number, const Proof::Step& step, const std::vector<AtLeast>& premises,
                  const std::vector<AtLeast>& cases, const std::optional<AtLeast>& wanted,
                  bool whole_rows) const {
    LinearForm rest = wanted ? wanted->form : LinearForm();
    Rational proved;
    const auto subtract = [&](const Proof::Weights& weights, const std::vector<AtLeast>& known) {
      for (const auto& [index, weight] : weights) {
        if (index >= known.size() || weight.sign() < 0)
          fail("step {} has a weight below 0, or on something that is not there", number);
        for (const Term& term : known[index].form) rest.push_back({-weight * term.coefficient, term.formula});
        proved += weight * known[index].least;
      }
    };
    subtract(step.premises, premises);
    subtract(step.cases, cases);
    if (wanted && whole_rows) proved = step_of(wanted->form) * (proved / step_of(wanted->form)).ceil();
    if (wanted ? proved < wanted->least : proved.sign() <= 0)
      fail("the numbers of step {} fall short of what it claims", number);
    if (!never_negative(source_.schema(), rest, run_))
      fail("the inequality of step {} is false for some row", number);
  }

  Source source_;
  const Run& run_;
  std::map<std::string, Quantity> quantities_;
  std::optional<Premises> premises_;
};

}  // namespace

std::string inequality_text(const Proof::Inequality& inequality, bool counts) {
  const bool share = !counts || inequality.share || parse_quantity(inequality.quantity).quantity.condition;
  return fmt::format("{} {} {}", inequality.quantity,
                     inequality.upper ? "<=" : ">=", value_text(inequality.value, share));
}

std::optional<std::string> objection_to(const Proof& proof, Source source, const Run& run) {
  if (proof.claims.empty()) return "it claims nothing";
  std::vector<std::string> objections(proof.claims.size());
  try {
    const Checker checker(proof, std::move(source), run);
    run.parallel_for(objections.size(), [&](std::size_t k) {
      try {
        checker.check(proof.claims[k]);
      } catch (const InputError& error) {
        objections[k] = fmt::format("claim {}: {}", k + 1, error.what());
      }
    });
  } catch (const InputError& error) {
    return error.what();
  }
  const auto first = std::ranges::find_if_not(objections, &std::string::empty);
  return first == objections.end() ? std::nullopt : std::optional(*first);
}

}  // namespace fb
