#include "audit/block.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/errors.h"
#include "lp/whole_search.h"

namespace fb {
namespace {

constexpr std::size_t kMostPoints = 64;
constexpr std::size_t kMostWatchedTerms = 100'000;
constexpr std::int64_t kWorkNearby = 300 * Budget::kMillisecond;

Variables variables_of(const Terms& terms) {
  Variables variables;
  for (const auto& [variable, coefficient] : terms) variables.push_back(variable);
  return variables;
}

Program costed(Program program, const Variables& chosen, const std::vector<Integer>& cost) {
  for (std::size_t k = 0; k < chosen.size(); ++k) program.cost[k] = cost[chosen[k]];
  return program;
}

bool any_will_do(const Fractions& /*x*/) { return true; }

}  // namespace

Block::Block(std::vector<Limits> limits, std::vector<LimitedSum> rows)
    : limits_(std::move(limits)), rows_(std::move(rows)) {
  if (!clusters_.emplace(limits_.size(), rows_).worthwhile()) clusters_.reset();
  if (!rows_.empty()) return;
  // A variable on its own takes any value within its limits.
  for (const std::optional<Integer>& value : {limits_[0].lower, limits_[0].upper}) {
    if (value) points_.push_back(std::make_shared<Fractions>(Fractions{{*value}}));
  }
}

std::optional<std::size_t> Block::variable_of(const Terms& terms) const {
  if (terms.size() == 1) return rows_.size() + terms[0].first;
  const auto row = std::ranges::lower_bound(rows_, terms, {}, &LimitedSum::terms);
  return row != rows_.end() && row->terms == terms ? std::optional<std::size_t>(row - rows_.begin())
                                                   : std::nullopt;
}

std::size_t Block::watch(Terms terms) {
  const auto [entry, added] = numbers_.try_emplace(std::move(terms), sums_.size());
  if (!added) return entry->second;
  Watched& sum = sums_.emplace_back(Watched{&entry->first, variable_of(entry->first)});
  watched_terms_ += sum.terms->size();
  Limits proved = reach_of(*sum.terms, limits_);
  if (sum.variable && *sum.variable < rows_.size()) narrow_to(proved, rows_[*sum.variable].limits);
  sum.ends[0].proved = proved.lower;
  sum.ends[1].proved = scaled(proved, -1).lower;
  sum.ends[1].endless = rows_.empty() && !proved.upper;
  for (const Point& point : points_) observe(sum, point);
  return entry->second;
}

void Block::forget_if_crowded() {
  if (watched_terms_ <= kMostWatchedTerms) return;
  sums_.clear();
  numbers_.clear();
  watched_terms_ = 0;
}

LpSolver& Block::solver() {
  if (solver_) return *solver_;
  Variables all(limits_.size());
  std::iota(all.begin(), all.end(), 0U);
  solver_ = std::make_unique<LpSolver>(program_over(all, limits_, rows_, nullptr));
  return *solver_;
}

void Block::observe(Watched& sum, const Point& point) {
  if (sum.ends[0].closed() && sum.ends[1].closed()) return;
  Integer value;
  for (const auto& [variable, coefficient] : *sum.terms)
    value.add_product(coefficient, point->numerators[variable]);
  for (End& end : sum.ends) {
    if (!end.reached || value < *end.reached) {
      ensure(end.proved <= value, "no data set is beyond a proved bound");
      end.reached = value;
      end.point = point;
    }
    value = -value;
  }
}

void Block::record(const Fractions& x, Budget& budget) {
  if (std::ranges::any_of(points_, [&](const Point& point) { return point->numerators == x.numerators; }))
    return;
  if (points_.size() == kMostPoints) points_.pop_front();
  points_.push_back(std::make_shared<Fractions>(x));
  for (Watched& sum : sums_) observe(sum, points_.back());
  budget.charge(10 * sums_.size() + 2 * watched_terms_);
}

void Block::learn(Aim aim, const Integer& bound) {
  Watched& sum = sums_[aim.sum];
  End& end = sum.ends[aim.upper ? 1 : 0];
  if (bound <= end.proved) return;
  end.proved = bound;
  if (!sum.variable) return;
  Limits& limits =
      *sum.variable < rows_.size() ? rows_[*sum.variable].limits : limits_[*sum.variable - rows_.size()];
  narrow_to(limits, scaled({bound}, aim.upper ? -1 : 1));
  infeasible_ = limits.lower && limits.upper && *limits.lower > *limits.upper;
  if (!infeasible_) solver().set_limits(*sum.variable, limits);
}

std::vector<Integer> Block::cost_of(Aim aim) const {
  std::vector<Integer> cost(limits_.size());
  for (const auto& [variable, coefficient] : *sums_[aim.sum].terms)
    cost[variable] = aim.upper ? -coefficient : coefficient;
  return cost;
}

void Block::search_near(const Variables& seeds, const Fractions& base, const std::vector<Integer>& cost,
                        bool to_the_end, Budget& budget) {
  if (!clusters_) return;
  const Variables chosen = clusters_->neighbourhood(seeds);
  LpSolver near(costed(program_over(chosen, limits_, rows_, &base), chosen, cost));
  budget.charge(100 * limits_.size());
  WholeSearchOptions options{.work = kWorkNearby};
  if (!to_the_end) options.good_enough = any_will_do;
  const WholeSolution found = search_whole(near, std::move(options), budget);
  if (!found.point) return;
  Fractions x = base;
  for (std::size_t k = 0; k < chosen.size(); ++k) x.numerators[chosen[k]] = found.point->numerators[k];
  if (solver().program().admits(x)) record(x, budget);
}

void Block::find_point_near_vertex(Budget& budget) {
  constexpr int kAttempts = 20;
  if (solver().propose(budget) != Outcome::optimal) return;
  Fractions base;
  Variables fractional;
  for (const double value : solver().proposed_columns()) {
    if (std::abs(value - std::rint(value)) > 1e-4)
      fractional.push_back(static_cast<std::uint32_t>(base.numerators.size()));
    base.numerators.push_back(Integer::from_double(std::isfinite(value) ? value : 0));
  }
  for (int attempt = 0; attempt < kAttempts && !has_point() && !budget.spent(); ++attempt)
    search_near(fractional, base, std::vector<Integer>(limits_.size()), false, budget);
}

void Block::find_point(std::int64_t work, Budget& budget) {
  if (has_point() || infeasible_ || tried_ >= work) return;
  tried_ = work;
  solver().set_cost(std::vector<Integer>(limits_.size()));
  if (clusters_) find_point_near_vertex(budget);
  if (has_point()) return;
  const WholeSolution found = search_whole(solver(), {.work = work}, budget);
  infeasible_ = found.infeasible;
  if (found.point) record(*found.point, budget);
}

void Block::close_locally(Aim aim, const std::function<bool()>& enough, Budget& budget) {
  constexpr int kAttempts = 3;
  const Variables seeds = variables_of(*sums_[aim.sum].terms);
  const Variables own = clusters_ ? clusters_->around(seeds) : Variables();
  if (!clusters_ || own.size() > 2 * clusters_->seed_size()) return;
  const std::vector<Integer> cost = cost_of(aim);
  LpSolver alone(costed(program_over(own, limits_, rows_, nullptr), own, cost));
  budget.charge(30 * limits_.size());
  if (const WholeSolution found = search_whole(alone, {.work = Budget::kMillisecond}, budget); found.bound)
    learn(aim, *found.bound);
  for (int attempt = 0; attempt < kAttempts && end(aim).point && !end(aim).closed() && !enough(); ++attempt) {
    const Point base = attempt == 0 ? points_.back() : end(aim).point;
    search_near(seeds, *base, cost, true, budget);
  }
}

void Block::close(Aim aim, const std::function<bool()>& enough, std::int64_t work, Budget& budget) {
  End& end = sums_[aim.sum].ends[aim.upper ? 1 : 0];
  if (end.closed() || end.tried >= work || infeasible_) return;
  close_locally(aim, enough, budget);
  if (end.closed() || infeasible_ || enough()) return;
  solver().set_cost(cost_of(aim));
  bool satisfied = false;
  WholeSearchOptions options{.work = work, .good_enough = [&](const Fractions& x) {
                               record(x, budget);
                               return satisfied = enough();
                             }};
  if (end.point) options.known = *end.point;
  const WholeSolution found = search_whole(solver(), std::move(options), budget);
  ensure(!found.infeasible || !has_point(), "a program with a solution is feasible");
  infeasible_ = found.infeasible;
  if (found.bound) learn(aim, *found.bound);
  end.endless = found.ray && found.point;
  if (!satisfied) end.tried = work;
}

void Block::sweep(std::span<const Aim> aims, Budget& budget) {
  constexpr int kHeaviest = 8;
  std::vector<int> sides(sums_.size());
  for (const Aim& aim : aims) {
    if (end(aim).proved && (sides[aim.sum] == 0 || random_.below(2) == 0))
      sides[aim.sum] = aim.upper ? -1 : 1;
  }
  std::vector<Integer> cost(limits_.size());
  Variables seeds;
  const auto move_seeds = [&] {
    const Point base = points_.back();
    search_near(std::exchange(seeds, {}), *base, std::exchange(cost, std::vector<Integer>(limits_.size())),
                false, budget);
  };
  for (std::size_t sum = 0; sum < sums_.size() && !budget.spent(); ++sum) {
    const Terms& terms = *sums_[sum].terms;
    if (sides[sum] == 0 || end({sum, sides[sum] < 0}).closed() ||
        (clusters_ && terms.size() > clusters_->seed_size()))
      continue;
    const int weight = sides[sum] * (1 + static_cast<int>(random_.below(kHeaviest)));
    for (const auto& [variable, coefficient] : terms) {
      cost[variable].add_product(coefficient, weight);
      seeds.push_back(variable);
    }
    if (clusters_ && clusters_->around(seeds).size() >= clusters_->seed_size()) move_seeds();
  }
  if (clusters_) return move_seeds();
  solver().set_cost(std::move(cost));
  const WholeSolution found =
      search_whole(solver(), {.work = kWorkNearby, .good_enough = any_will_do}, budget);
  if (found.point) record(*found.point, budget);
}

}  // namespace fb
