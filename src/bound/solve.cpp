#include "bound/solve.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <ranges>
#include <utility>

#include "bound/components.h"
#include "model/grid.h"

namespace fb {
namespace {

// Fixed, so that what is shared, and with it each witness, does not depend on the number of threads.
constexpr std::size_t kQueriesPerSession = 64;

Fit satisfy_part(Problem part, const Demand& demand, const EngineOptions& options, Budget& budget) {
  Minimum found = Session(std::move(part), {}, options, budget).satisfy(demand, budget);
  if (found.infeasible) return {Consistency::inconsistent, std::move(found.argument)};
  return {found.reached ? Consistency::consistent : Consistency::undecided, {}, std::move(found.witness)};
}

// In halves, so that a thousand parts do not take a thousand passes over the result.
Population joined(std::span<const Population* const> parts) {
  if (parts.size() == 1) return *parts[0];
  return side_by_side(joined(parts.first(parts.size() / 2)), joined(parts.subspan(parts.size() / 2)));
}

// Sharing pays when the cells can be listed and the quantities add few of their own.
bool worth_sharing(const Problem& problem, std::span<const Quantity* const> quantities) {
  constexpr double kMostSharedCells = 1 << 20;
  std::vector<const Formula*> formulae = problem.formulae();
  const double alone = CellGrid::spanning(problem.schema(), formulae).size();
  for (const Quantity* quantity : quantities) {
    for (const Term& term : quantity->terms) formulae.push_back(&term.formula);
    if (quantity->condition) formulae.push_back(&*quantity->condition);
  }
  return alone <= kMostSharedCells &&
         CellGrid::spanning(problem.schema(), formulae).size() <= std::max(2 * alone, 256.0);
}

// The interior-point method takes over a gigabyte at this size, and uses every thread by itself.
bool needs_the_machine(const Problem& problem) {
  const double cells = CellGrid::spanning(problem.schema(), problem.formulae()).size();
  return cells >= 1 << 21 && cells <= 1 << 24;
}

class Batch {
 public:
  Batch(const Problem& problem, std::span<const Quantity* const> quantities, const Demand& demand,
        const EngineOptions& options, std::int64_t work, const Run& run)
      : components_(problem),
        quantities_(quantities),
        demand_(demand),
        options_(options),
        work_(work),
        run_(run),
        intervals_(quantities.size()) {
    for (const auto [q, quantity] : std::views::enumerate(quantities))
      groups_[components_.touched_by(*quantity)].push_back(q);
  }

  std::vector<Interval> solve() && {
    satisfy_untouched_parts();
    const auto failed = std::ranges::find(fits_, Consistency::inconsistent, &Fit::consistency);
    if (failed != fits_.end())
      return std::vector(quantities_.size(), Interval{.contradiction = failed->contradiction});
    std::vector<std::pair<const Components::Selection*, std::span<const std::size_t>>> tasks;
    for (const auto& [selection, members] : groups_) {
      const bool share =
          members.size() > 1 && worth_sharing(components_.problem_of(selection), quantities_of(members));
      if (members.size() > 1 && needs_the_machine(components_.problem_of(selection))) {
        for (const std::size_t& member : members) solve_together(selection, {&member, 1});
        continue;
      }
      const std::size_t size = share ? kQueriesPerSession : 1;
      for (std::size_t first = 0; first < members.size(); first += size) {
        tasks.emplace_back(&selection,
                           std::span(members).subspan(first, std::min(size, members.size() - first)));
      }
    }
    run_.parallel_for(tasks.size(),
                      [&](std::size_t task) { solve_together(*tasks[task].first, tasks[task].second); });
    return std::move(intervals_);
  }

 private:
  [[nodiscard]] std::vector<const Quantity*> quantities_of(std::span<const std::size_t> members) const {
    return members | std::views::transform([&](std::size_t q) { return quantities_[q]; }) |
           std::ranges::to<std::vector>();
  }

  // A part that every quantity touches is checked by solving for them.
  void satisfy_untouched_parts() {
    std::vector<std::size_t> touches(components_.size());
    for (const auto& [selection, members] : groups_) {
      for (const std::size_t part : selection) ++touches[part];
    }
    fits_.resize(components_.size());
    run_.parallel_for(fits_.size(), [&](std::size_t part) {
      Budget budget(run_, work_ / 2);
      budget.share_time(0.5);
      if (touches[part] < groups_.size())
        fits_[part] = satisfy_part(components_.problem_of({part}), demand_, options_, budget);
    });
    for (const auto& [part, fit] : std::views::enumerate(fits_)) {
      if (fit.consistency != Consistency::consistent) unsatisfied_.push_back(part);
    }
  }

  void solve_together(const Components::Selection& selection, std::span<const std::size_t> members) {
    Budget building(run_, work_);
    Session session(components_.problem_of(selection), quantities_of(members), options_, building);
    for (std::size_t k = 0; k < members.size(); ++k) {
      Budget budget(run_, work_);
      budget.share_time(run_.threads() / static_cast<double>(waiting_--));
      Interval& interval = intervals_[members[k]] = session.interval(k, demand_, budget);
      extend(interval.lower, selection);
      extend(interval.upper, selection);
    }
  }

  void extend(End& end, const Components::Selection& selection) const {
    if (selection.size() == fits_.size()) return;
    if (!std::ranges::includes(selection, unsatisfied_)) {
      end = {.bound = std::move(end.bound), .cut_short = true, .argument = std::move(end.argument)};
      return;
    }
    if (!end.witness || !demand_.witness) return;
    std::vector<const Population*> parts{&*end.witness};
    for (std::size_t part = 0; part < fits_.size(); ++part) {
      const std::optional<Population>& rows = fits_[part].witness;
      if (rows && !std::ranges::binary_search(selection, part)) parts.push_back(&*rows);
    }
    end.witness = joined(parts);
  }

  Components components_;
  std::span<const Quantity* const> quantities_;
  const Demand& demand_;
  const EngineOptions& options_;
  std::int64_t work_;
  const Run& run_;
  std::map<Components::Selection, std::vector<std::size_t>> groups_;
  std::atomic<std::size_t> waiting_ = quantities_.size();
  std::vector<Fit> fits_;
  Components::Selection unsatisfied_;
  std::vector<Interval> intervals_;
};

}  // namespace

std::int64_t work_for_each(std::size_t questions, const Run& run) {
  constexpr double kDefaultSeconds = 60;
  constexpr double kMostSeconds = 1e9;
  // Units are only roughly nanoseconds, so the clock is left room to be what ends the search.
  const double seconds =
      4 * run.time_limit().value_or(0) / static_cast<double>(std::max<std::size_t>(questions, 1));
  return static_cast<std::int64_t>(std::clamp(seconds, kDefaultSeconds, kMostSeconds)) * Budget::kSecond;
}

Fit satisfy(const Problem& problem, const Demand& demand, const EngineOptions& options, Budget& budget) {
  const Components components(problem);
  std::vector<Fit> fits;
  for (std::size_t part = 0; part < components.size(); ++part) {
    Budget share = budget.share(part + 1 < components.size() ? 0.5 : 1);
    fits.push_back(satisfy_part(components.problem_of({part}), demand, options, share));
    if (fits.back().consistency == Consistency::inconsistent) return std::move(fits.back());
  }
  std::vector<const Population*> parts;
  for (const Fit& fit : fits) {
    if (fit.consistency == Consistency::undecided) return {};
    if (fit.witness) parts.push_back(&*fit.witness);
  }
  return {Consistency::consistent, {}, parts.empty() ? std::nullopt : std::optional(joined(parts))};
}

std::vector<Interval> solve_intervals(const Problem& problem, std::span<const Quantity* const> quantities,
                                      const Demand& demand, const EngineOptions& options, std::int64_t work,
                                      const Run& run) {
  return Batch(problem, quantities, demand, options, work, run).solve();
}

}  // namespace fb
