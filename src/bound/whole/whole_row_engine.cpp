#include "bound/whole/whole_row_engine.h"

#include <algorithm>
#include <utility>

#include "bound/listed_cells.h"
#include "bound/program_engine.h"
#include "bound/scope.h"
#include "bound/whole/guide.h"
#include "bound/whole/match_tables.h"
#include "bound/whole/row_repair.h"

namespace fb {
namespace {

// The constraints on a few attributes alone, solved in whole rows. Nothing if they have many cells.
std::optional<Minimum> minimise_on(const Attributes& attributes, const Problem& problem,
                                   const LinearForm& form, bool argument, Budget& budget) {
  constexpr double kMostCells = 256;
  constexpr std::int64_t kWork = 50 * Budget::kMillisecond;
  std::vector<const Constraint*> within = problem.constraints();
  std::erase_if(within, [&](const Constraint* constraint) {
    bool outside = false;
    for (const Term& term : constraint->form)
      term.formula.for_each_atom(
          [&](Atom atom) { outside |= !std::ranges::binary_search(attributes, atom.attribute); });
    return outside;
  });
  const Problem part = problem.part(std::move(within));
  Targets targets;
  Objective objective;
  for (const Term& term : form) {
    if (form.size() > 1) targets.pivotal.push_back(targets.formulae.size());
    objective.terms.emplace_back(targets.formulae.size(), term.coefficient);
    targets.formulae.push_back(term.formula);
  }
  const CellGrid grid = CellGrid::spanning(part.schema(), part.formulae(targets.formulae));
  std::optional<CellSpace> space =
      grid.size() <= kMostCells ? list_cells(part, targets, grid, false, SIZE_MAX, budget) : std::nullopt;
  if (!space) return std::nullopt;
  return make_program_engine(part, targets, std::move(*space))
      ->minimise(objective, {.whole_rows = true, .argument = argument, .whole_row_work = kWork}, budget);
}

// One call of the engine: what is known so far, and the ways to learn more.
class Search {
 public:
  Search(const Problem& problem, const Targets& targets, const Objective& objective, const Demand& demand)
      : problem_(problem),
        targets_(targets),
        objective_(objective),
        form_(objective.form(targets)),
        step_(step_of(form_)),
        demand_(demand) {}

  [[nodiscard]] bool done() const {
    return minimum_.infeasible || (minimum_.reached && (minimum_.reached == aim() || minimum_.ray));
  }
  // Within one row in a thousand of the bound.
  [[nodiscard]] bool nearly_done() const {
    return minimum_.witness && minimum_.reached && aim() && !form_.empty() &&
           (*minimum_.reached - *aim()) * 1000 <= row_size() * minimum_.witness->total();
  }
  [[nodiscard]] Minimum take() && { return std::move(minimum_); }

  void offer(std::optional<Population> rows) {
    if (!rows || done()) return;
    keep_better(minimum_, {.reached = rows->value_of(form_), .witness = std::move(rows)});
    if (demand_.report) demand_.report(aim(), minimum_.reached);
  }

  void relax(Engine& relaxed, Budget& budget) {
    Minimum found = relaxed.minimise(objective_, with_work(0), budget);
    if (found.bound) found.bound = step_ * (*found.bound / step_).ceil();
    guide_ = std::move(found.guide);
    proposal_ = std::move(found.proposal);
    // Of two arguments for one bound, keep the one that came first.
    std::swap(found, minimum_);
    keep_better(minimum_, std::move(found));
  }

  void branch(Engine& branching, std::int64_t work, Budget& budget) {
    keep_better(minimum_, branching.minimise(objective_, with_work(work), budget));
  }

  // False if there is none.
  bool follow_guide(Budget& budget) {
    if (!guide_) return false;
    const auto keep_to_guide = [&](Budget part) {
      if (!done() && !part.spent()) offer(match_tables(problem_, *guide_, nullptr, part).rows);
    };
    // Boxes find room between the many values of a category, but seldom among yes/no attributes.
    const bool roomy = std::ranges::any_of(guide_->axes, [&](const CellGrid::Axis& axis) {
      return axis.values.size() > 2 && std::ranges::binary_search(guide_->core, axis.attribute);
    });
    if (roomy || form_.empty()) keep_to_guide(budget.share(0.5));
    if (!form_.empty()) settle_core(budget.share(0.7));
    if (!roomy && !form_.empty()) keep_to_guide(budget.share(1));
    return true;
  }

  void repair(Budget& budget) {
    repair_to(aim(), budget.share(0.4));
    if (!minimum_.reached && !form_.empty()) repair_to(std::nullopt, budget.share(0.3));
  }

  // Asks for half the way to the bound while that works, and for less when it does not.
  void repair_by_halves(Budget& budget) {
    for (std::optional<Rational> failed = aim();
         minimum_.reached && failed && *minimum_.reached - *failed > step_ && !budget.spent();) {
      const Rational between = step_ * ((*minimum_.reached + *failed) / 2 / step_).floor();
      repair_to(between, budget.share(0.25));
      if (minimum_.reached > between) failed = between;
    }
  }

 private:
  [[nodiscard]] std::optional<Rational> aim() const {
    return form_.empty() ? Rational() : std::max(minimum_.bound, demand_.known_bound);
  }

  [[nodiscard]] Demand with_work(std::int64_t work) const {
    Demand demand = demand_;
    demand.whole_row_work = work;
    return demand;
  }

  // Whole rows may cost more than the rounded bound, and a few attributes usually show it. If no rows can be
  // built on the core's best table, the attributes in the way join the core, or the rows get more room.
  void settle_core(Budget budget) {
    constexpr int kMostGrowths = 2;
    const Attributes& first = guide_->core;
    if (first.size() == guide_->axes.size()) return;
    Attributes core = first;
    for (int growths = 0; growths <= kMostGrowths && !done() && !budget.spent(); ++growths) {
      std::optional<Minimum> found = minimise_on(core, problem_, form_, demand_.argument, budget);
      if (!found && growths == 0) return;
      if (!found) break;
      if (found->infeasible || found->bound > minimum_.bound)
        keep_better(minimum_,
                    {.infeasible = found->infeasible, .bound = found->bound, .argument = found->argument});
      if (done() || !aim()) return;
      const CoreGoal goal{core, {form_, {std::nullopt, std::max(aim(), found->reached)}}};
      Matched matched = match_tables(problem_, *guide_, &goal, budget);
      offer(std::move(matched.rows));
      core = united(core, matched.obstacle);
      if (core == goal.attributes) break;
    }
    for (const int rows : {1, 3}) {
      const std::optional<Rational> value = aim() ? std::optional(*aim() + rows * row_size()) : std::nullopt;
      if (!value || done() || budget.spent() || (minimum_.reached && minimum_.reached <= value)) return;
      const CoreGoal goal{first, {form_, {*value - row_size() + step_, value}}};
      offer(match_tables(problem_, *guide_, &goal, budget).rows);
    }
  }

  // The most that one row adds to the objective through one term.
  [[nodiscard]] Rational row_size() const {
    return std::ranges::max(form_, {}, [](const Term& term) { return term.coefficient.abs(); })
        .coefficient.abs();
  }

  void repair_to(const std::optional<Rational>& highest, Budget budget) {
    if (done() || budget.spent()) return;
    if (!proposal_ && guide_) proposal_ = guide_->rounded();
    if (proposal_) offer(repair_rows(problem_, targets_, objective_, highest, *proposal_, budget));
  }

  const Problem& problem_;
  const Targets& targets_;
  const Objective& objective_;
  LinearForm form_;
  Rational step_;
  const Demand& demand_;
  Minimum minimum_;
  std::shared_ptr<const Guide> guide_;
  std::optional<Population> proposal_;
};

class WholeRowEngine final : public Engine {
 public:
  WholeRowEngine(const Problem& problem, const Targets& targets, WholeRowParts parts)
      : problem_(problem), targets_(targets), parts_(std::move(parts)) {}

  [[nodiscard]] bool slow() const override { return parts_.head_start == 0 && parts_.relaxed.made()->slow(); }

  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) override {
    const bool branches_first = parts_.head_start > 0;
    Engine& first = *(branches_first ? parts_.branching : parts_.relaxed).get(budget);
    if (!demand.whole_rows || demand.whole_row_work < 4 * parts_.head_start)
      return first.minimise(objective, demand, budget);
    Search search(problem_, targets_, objective, demand);
    Budget most = budget.share(0.8);
    if (branches_first) {
      search.branch(first, parts_.head_start, most);
    } else {
      search.relax(first, most);
    }
    search.offer(last_found_);
    Budget rest(budget, demand.whole_row_work);
    if (!search.done() && !rest.spent()) close_gap(search, rest);
    Minimum minimum = std::move(search).take();
    if (minimum.witness) last_found_ = minimum.witness;
    return minimum;
  }

 private:
  void close_gap(Search& search, Budget& whole) {
    Budget guided = whole.share(0.5);
    if (Engine* relaxed = parts_.head_start > 0 ? parts_.relaxed.get(guided) : nullptr)
      search.relax(*relaxed, guided);
    const bool followed = search.follow_guide(guided);
    // Among so many rows, what keeps the last few from fitting is a matter of remainders. Neither search
    // below is likely to get round that or to prove it, so they get a short turn.
    Budget budget = whole.share(followed && search.nearly_done() ? 0.03 : 1);
    if (parts_.repairs) search.repair(budget);
    if (search.done() || budget.spent()) return;
    if (Engine* branching = parts_.branching.get(budget)) {
      search.branch(*branching, budget.left(), budget);
    } else {
      search.repair_by_halves(budget);
    }
  }

  const Problem& problem_;
  const Targets& targets_;
  WholeRowParts parts_;
  std::optional<Population> last_found_;
};

}  // namespace

Engine* LazyEngine::get(Budget& budget) {
  if (make_) engine_ = make_(budget);
  // One that was cut short may be made another time.
  if (engine_ || !budget.spent()) make_ = nullptr;
  return engine_.get();
}

std::unique_ptr<Engine> make_whole_row_engine(const Problem& problem, const Targets& targets,
                                              WholeRowParts parts) {
  return std::make_unique<WholeRowEngine>(problem, targets, std::move(parts));
}

}  // namespace fb
