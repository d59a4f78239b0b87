#include "bound/interior/estimate.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "bound/components.h"
#include "bound/interior/grid_model.h"
#include "bound/session.h"
#include "lp/interior/maximum_entropy.h"

namespace fb {
namespace {

using Estimates = std::vector<std::optional<double>>;

// Entropy compares data sets of one size, so a total that is not exact is put in the middle of its range.
std::optional<Fact> middle_total(const Problem& problem, Budget& budget) {
  const Quantity rows{{Term{}}};
  const Quantity* asked = &rows;
  const Interval range = Session(problem, {&asked, 1}, {}, budget).interval(0, {}, budget);
  if (!range.lower.bound || !range.upper.bound) return std::nullopt;
  const Rational middle = (*range.lower.bound + *range.upper.bound) / 2;
  return Fact{rows, {middle, middle}};
}

// Each term of each quantity, followed by its condition if it has one.
Targets targets_of(std::span<const Quantity* const> quantities) {
  Targets targets;
  for (const Quantity* quantity : quantities) {
    for (const Term& term : quantity->terms)
      targets.formulae.push_back(quantity->condition ? term.formula & *quantity->condition : term.formula);
    if (quantity->condition) targets.formulae.push_back(*quantity->condition);
  }
  return targets;
}

CellGrid grid_of(const Problem& problem, const Targets& targets) {
  return CellGrid::spanning(problem.schema(), problem.formulae(targets.formulae));
}

Estimates fit_together(const Problem& problem, std::span<const Quantity* const> quantities, Budget& budget) {
  // Below this share of the rows, a condition has only what the fit leaves in cells that must be empty.
  constexpr double kLeastCondition = 1e-8;
  Targets targets = targets_of(quantities);
  const CellGrid grid = grid_of(problem, targets);
  std::vector<double> prior(targets.formulae.size());
  // A value that stands for several is that many times as likely.
  for (const CellGrid::Axis& axis : grid.axes) {
    if (!axis.stand_in) continue;
    targets.formulae.emplace_back(Atom{axis.attribute, *axis.stand_in});
    prior.push_back(std::log(problem.schema()[axis.attribute].domain_size() - axis.values.size() + 1));
  }
  Estimates estimates(quantities.size());
  const std::unique_ptr<GridModel> model = GridModel::build(problem, targets, grid, budget);
  const auto shares = model ? maximise_entropy(model->program(), prior, budget) : std::nullopt;
  if (!shares) return estimates;
  const double total = problem.total()->range.upper.value_or(0).to_double();
  auto share = shares->begin();
  for (std::size_t q = 0; q < quantities.size(); ++q) {
    double sum = 0;
    for (const Term& term : quantities[q]->terms) sum += term.coefficient.to_double() * *share++;
    if (!quantities[q]->condition) {
      if (std::isfinite(sum * total)) estimates[q] = sum * total;
    } else if (const double condition = *share++; condition > kLeastCondition) {
      estimates[q] = sum / condition;
    }
  }
  return estimates;
}

// The parts of a problem are independent at greatest entropy, so only those that a quantity touches matter.
Estimates fit_by_parts(const Problem& problem, std::span<const Quantity* const> quantities, std::int64_t work,
                       const Run& run) {
  const Components components(problem);
  std::map<Components::Selection, std::vector<std::size_t>> groups;
  for (const auto [q, quantity] : std::views::enumerate(quantities))
    groups[components.touched_by(*quantity)].push_back(q);
  Estimates estimates(quantities.size());
  for (const auto& [selection, members] : groups) {
    const Problem part = components.problem_of(selection);
    std::vector<const Quantity*> asked;
    for (const std::size_t q : members) asked.push_back(quantities[q]);
    const bool share = asked.size() > 1 &&
                       grid_of(part, targets_of(asked)).size() <=
                           std::min<double>(FeatureGrid::kMostCells,
                                            grid_of(part, {}).size() * static_cast<double>(asked.size()));
    // A fit keeps a set of cells for each formula.
    const std::size_t batch = share ? 64 : 1;
    for (std::size_t first = 0; first < asked.size(); first += batch) {
      Budget budget(run, work);
      const Estimates found =
          fit_together(part, std::span(asked).subspan(first, std::min(batch, asked.size() - first)), budget);
      for (std::size_t k = 0; k < found.size(); ++k) estimates[members[first + k]] = found[k];
    }
  }
  return estimates;
}

}  // namespace

Estimates estimate(Setting setting, const FactList& facts, std::span<const Quantity* const> quantities,
                   std::int64_t work, const Run& run) {
  setting.whole_rows = false;
  const Problem problem(setting, facts);
  if (problem.has_exact_total()) return fit_by_parts(problem, quantities, work, run);
  Budget budget(run, work);
  const std::optional<Fact> total = middle_total(problem, budget);
  if (!total) return Estimates(quantities.size());
  FactList with_total = facts;
  with_total.push_back(&*total);
  return fit_by_parts(Problem(setting, with_total), quantities, work, run);
}

}  // namespace fb
