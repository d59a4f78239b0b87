#include "bound/wide/relaxation.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "bound/program_engine.h"
#include "bound/wide/junction_space.h"

namespace fb {
namespace {

// By how far their furthest attribute is from the targets', and then by how many attributes they have.
std::vector<const Constraint*> nearest_first(const Problem& problem, const Targets& targets) {
  const std::vector<const Constraint*>& constraints = problem.constraints();
  std::vector<std::vector<std::uint32_t>> members(constraints.size());
  std::vector<std::vector<std::size_t>> constraints_of(problem.schema().size());
  for (std::size_t k = 0; k < constraints.size(); ++k) {
    for (const Term& term : constraints[k]->form) {
      term.formula.for_each_atom([&](Atom atom) {
        std::vector<std::size_t>& of = constraints_of[atom.attribute];
        if (!of.empty() && of.back() == k) return;
        of.push_back(k);
        members[k].push_back(atom.attribute);
      });
    }
  }
  // Attributes are ranked in the order of a breadth-first search, all the targets' own being first.
  std::vector<std::size_t> rank(problem.schema().size(), SIZE_MAX);
  std::vector<std::uint32_t> queue;
  const auto meet = [&](std::uint32_t attribute, std::size_t own_rank) {
    if (rank[attribute] != SIZE_MAX) return;
    rank[attribute] = own_rank;
    queue.push_back(attribute);
  };
  for (const Formula& formula : targets.formulae)
    formula.for_each_atom([&](Atom atom) { meet(atom.attribute, 0); });
  std::vector<bool> followed(constraints.size());
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::size_t k : constraints_of[queue[next]]) {
      if (followed[k]) continue;
      followed[k] = true;
      for (const std::uint32_t attribute : members[k]) meet(attribute, queue.size());
    }
  }
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> keys;
  for (std::size_t k = 0; k < constraints.size(); ++k) {
    std::size_t furthest = 0;
    for (const std::uint32_t attribute : members[k]) furthest = std::max(furthest, rank[attribute]);
    keys.emplace_back(furthest, constraints[k] == problem.total() ? 0 : 1 + members[k].size(), k);
  }
  std::ranges::sort(keys);
  std::vector<const Constraint*> ordered;
  for (const auto& key : keys) ordered.push_back(constraints[std::get<2>(key)]);
  return ordered;
}

class Relaxation final : public Engine {
 public:
  Relaxation(Problem part, const Targets& targets, CellSpace space)
      : part_(std::move(part)), engine_(make_program_engine(part_, targets, std::move(space))) {}

  // What fits a part of the constraints is no witness.
  Minimum minimise(const Objective& objective, const Demand& demand, Budget& budget) override {
    Minimum found = engine_->minimise(
        objective, {.whole_rows = demand.whole_rows, .argument = demand.argument, .whole_row_work = 0},
        budget);
    return {.infeasible = found.infeasible,
            .bound = std::move(found.bound),
            .argument = std::move(found.argument)};
  }

 private:
  Problem part_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace

std::unique_ptr<Engine> make_relaxation(const Problem& problem, const Targets& targets, Budget& budget) {
  const std::vector<const Constraint*> ordered = nearest_first(problem, targets);
  std::size_t nodes = 0;
  for (const Formula& formula : targets.formulae) nodes += formula.nodes().size();
  const std::size_t most_states = 500 + 12 * nodes;
  const std::size_t most_constraints = 120 + 3 * nodes;
  std::optional<std::pair<Problem, CellSpace>> best;
  // A search by halves for the longest start of the list that fits.
  for (std::size_t fits = 0, fails = std::min(ordered.size(), most_constraints) + 1;
       fails - fits > 1 + fits / 8 && !budget.spent();) {
    const std::size_t taken = (fits + fails) / 2;
    Problem part = problem.part({ordered.begin(), ordered.begin() + static_cast<std::ptrdiff_t>(taken)});
    std::optional<CellSpace> space = junction_space(part, targets, most_states, budget);
    (space ? fits : fails) = taken;
    if (space) best.emplace(std::move(part), std::move(*space));
  }
  return best ? std::make_unique<Relaxation>(std::move(best->first), targets, std::move(best->second))
              : nullptr;
}

}  // namespace fb
