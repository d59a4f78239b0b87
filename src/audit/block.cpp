#include "audit/block.h"

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "lp/whole_search.h"

namespace fb {
namespace {

constexpr std::size_t kMostPoints = 64;
constexpr std::size_t kMostWatchedTerms = 2'000'000;

Program program_of(const std::vector<Limits>& limits, const std::vector<LimitedSum>& rows) {
  Program program;
  program.rows = rows.size();
  std::vector<Terms> columns(limits.size());
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    program.limits.push_back(rows[row].limits);
    for (const auto& [variable, coefficient] : rows[row].terms)
      columns[variable].emplace_back(row, coefficient);
  }
  for (std::size_t variable = 0; variable < limits.size(); ++variable) {
    for (const auto& [row, coefficient] : columns[variable]) program.add_entry(row, coefficient);
    program.finish_column(limits[variable], 0);
  }
  return program;
}

}  // namespace

Block::Block(std::vector<Limits> limits, std::vector<LimitedSum> rows)
    : limits_(std::move(limits)), rows_(std::move(rows)) {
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
  if (watched_terms_ <= kMostWatchedTerms / 16) return;
  sums_.clear();
  numbers_.clear();
  watched_terms_ = 0;
}

LpSolver& Block::solver() {
  if (!solver_) solver_ = std::make_unique<LpSolver>(program_of(limits_, rows_));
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

void Block::find_point(std::int64_t work, Budget& budget) {
  if (has_point() || infeasible_) return;
  solver().set_cost(std::vector<Integer>(limits_.size()));
  const WholeSolution found = search_whole(solver(), {.work = work}, budget);
  infeasible_ = found.infeasible;
  if (found.point) record(*found.point, budget);
}

void Block::close(Aim aim, const std::function<bool()>& enough, std::int64_t work, Budget& budget) {
  End& end = sums_[aim.sum].ends[aim.upper ? 1 : 0];
  if (end.closed() || end.tried >= work || infeasible_) return;
  std::vector<Integer> cost(limits_.size());
  for (const auto& [variable, coefficient] : *sums_[aim.sum].terms)
    cost[variable] = aim.upper ? -coefficient : coefficient;
  solver().set_cost(std::move(cost));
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
  std::vector<Integer> cost(limits_.size());
  std::vector<int> sides(sums_.size());
  for (const Aim& aim : aims) {
    if (end(aim).proved && (sides[aim.sum] == 0 || random_() % 2 == 0)) sides[aim.sum] = aim.upper ? -1 : 1;
  }
  for (std::size_t sum = 0; sum < sums_.size(); ++sum) {
    if (sides[sum] == 0) continue;
    const int weight = sides[sum] * (1 + static_cast<int>(random_() % kHeaviest));
    for (const auto& [variable, coefficient] : *sums_[sum].terms)
      cost[variable].add_product(coefficient, weight);
  }
  solver().set_cost(std::move(cost));
  const WholeSolution found = search_whole(
      solver(), {.work = 300 * Budget::kMillisecond, .good_enough = [](const Fractions&) { return true; }},
      budget);
  if (found.point) record(*found.point, budget);
}

}  // namespace fb
