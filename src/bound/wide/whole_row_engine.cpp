#include "bound/wide/whole_row_engine.h"

#include <algorithm>
#include <utility>

#include "bound/wide/row_repair.h"

namespace fb {
namespace {

class WholeRowEngine final : public Engine {
 public:
  WholeRowEngine(std::unique_ptr<Engine> fractional, const Problem& problem, const Targets& targets,
                 std::function<std::unique_ptr<Engine>(Budget&)> make_branching)
      : fractional_(std::move(fractional)),
        problem_(problem),
        targets_(targets),
        make_branching_(std::move(make_branching)) {}

  [[nodiscard]] bool slow() const override { return fractional_->slow(); }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& whole_budget) override {
    if (!demand.whole_rows) return fractional_->minimise(objective, demand, whole_budget);
    Demand first = demand;
    first.whole_row_work = 0;
    Budget most = whole_budget.share(0.8);
    Minimum minimum = fractional_->minimise(objective, first, most);
    if (minimum.infeasible) return minimum;
    const Rational step = step_of(objective.coefficients());
    if (minimum.bound) minimum.bound = step * (*minimum.bound / step).ceil();
    minimum.nearly = false;
    const std::optional<Rational> aim =
        objective.terms.empty() ? Rational() : std::max(minimum.bound, demand.known_bound);
    const auto done = [&] { return minimum.reached && (minimum.reached == aim || minimum.ray); };
    const auto offer = [&](std::optional<Population> rows) {
      const std::optional<Rational> value =
          rows ? std::optional(rows->value_of(objective.form(targets_))) : std::nullopt;
      if (!value || (minimum.reached && minimum.reached <= value)) return;
      minimum.reached = value;
      minimum.witness = last_found_ = std::move(rows);
      if (demand.report) demand.report(aim, value);
    };
    offer(last_found_);

    Budget budget(whole_budget, demand.whole_row_work);
    const auto repair = [&](const std::optional<Rational>& highest, double share) {
      Budget part = budget.share(share);
      if (minimum.proposal && !done())
        offer(repair_rows(problem_, targets_, objective, highest, *minimum.proposal, part));
    };
    repair(aim, 0.4);
    if (!minimum.reached && !objective.terms.empty()) repair(std::nullopt, 0.3);
    if (done() || budget.spent()) return minimum;
    if (make_branching_) branching_ = std::exchange(make_branching_, nullptr)(budget);
    if (branching_) {
      Minimum branched = branching_->minimise(objective, demand, budget);
      if (branched.infeasible) return branched;
      keep_better(minimum, std::move(branched));
      return minimum;
    }
    // Ask for half the way to the bound while that works, and for less when it does not.
    for (std::optional<Rational> failed = aim;
         minimum.reached && failed && *minimum.reached - *failed > step && !budget.spent();) {
      const Rational between = step * ((*minimum.reached + *failed) / 2 / step).floor();
      repair(between, 0.25);
      if (minimum.reached > between) failed = between;
    }
    return minimum;
  }

 private:
  std::unique_ptr<Engine> fractional_;
  const Problem& problem_;
  const Targets& targets_;
  std::function<std::unique_ptr<Engine>(Budget&)> make_branching_;
  std::unique_ptr<Engine> branching_;
  std::optional<Population> last_found_;
};

}  // namespace

std::unique_ptr<Engine> with_whole_rows(std::unique_ptr<Engine> fractional, const Problem& problem,
                                        const Targets& targets,
                                        std::function<std::unique_ptr<Engine>(Budget&)> make_branching) {
  if (!fractional || !problem.setting().whole_rows) return fractional;
  return std::make_unique<WholeRowEngine>(std::move(fractional), problem, targets, std::move(make_branching));
}

}  // namespace fb
