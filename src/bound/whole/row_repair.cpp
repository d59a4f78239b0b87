// A focused local search in the manner of WalkSAT: take a broken constraint, take one of its attributes, and
// change it in the best of a few rows. A constraint that stays broken gains weight, which shifts the damage
// to others until it can be mended.
#include "bound/whole/row_repair.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/errors.h"
#include "base/random.h"
#include "bound/wide/cell_walker.h"

namespace fb {
namespace {

constexpr int kRowsTried = 24;
constexpr int kPartnersTried = 200;
constexpr std::size_t kCrowdedDegree = 8;
constexpr double kTemperature = 0.3;
constexpr double kWeightGain = 0.02;
constexpr double kWeightDecay = 0.9;
constexpr std::uint32_t kNoLimit = UINT32_MAX;
constexpr std::size_t kMostBits = 60;
constexpr std::size_t kMostValues = 30'000'000;

class RowRepair {
 public:
  RowRepair(const Problem& problem, const Targets& targets)
      : circuit_(problem, targets, 6), walker_(circuit_), uses_(circuit_.forbidden.size()) {}

  // Each is false if the numbers are too large for machine integers.
  bool add_limit(const LinearForm& form, const Range& range, const std::vector<std::size_t>& formulae,
                 const Integer& rows) {
    const Rational step = step_of(form);
    const Integer reach = (size_of(form) / step * rows).ceil() + 1;
    if (reach.bits() > kMostBits) return false;
    const auto within_reach = [&](const Integer& end) { return std::clamp(end, -reach, reach).small(); };
    Limit limit{within_reach(range.lower ? (*range.lower / step).ceil() : -reach),
                within_reach(range.upper ? (*range.upper / step).floor() : reach)};
    for (std::size_t t = 0; t < form.size(); ++t) {
      const std::int64_t entry = (form[t].coefficient / step).numerator().small();
      uses_[formulae[t]] = {static_cast<std::uint32_t>(limits_.size()), entry};
      limit.scale = std::min(limit.scale, 1 / std::max(1.0, std::abs(static_cast<double>(entry))));
    }
    limits_.push_back(std::move(limit));
    return true;
  }

  [[nodiscard]] std::size_t first_formula(std::size_t constraint) const {
    return circuit_.first_formula[constraint];
  }

  void load(const Population& start) {
    for (const Circuit::Part& part : circuit_.parts) {
      const std::uint32_t limit = uses_[part.formula].limit;
      if (limit != kNoLimit) limits_[limit].axes.append_range(part.axes);
    }
    for (std::size_t k = 0; k < start.cells.count; ++k) {
      const std::int64_t count = start.weights[k].numerator().small();
      const auto holds = [&](std::uint32_t formula) {
        if (uses_[formula].limit != kNoLimit)
          limits_[uses_[formula].limit].value += count * uses_[formula].entry;
      };
      if (count > 0) groups_.push_back({walker_.start(circuit_.cell_of(start.cells, k), holds), count});
    }
    for (std::uint32_t limit = 0; limit < limits_.size(); ++limit) update_broken(limit);
  }

  std::optional<Population> search(Budget& budget) {
    for (std::size_t round = 1; !broken_.empty(); ++round) {
      Limit& limit = limits_[broken_.values()[random_.below(broken_.size())]];
      if (limit.axes.empty() || groups_.empty() || budget.spent()) return std::nullopt;
      step(limit, budget);
      if (round % (20 * limits_.size()) != 0) continue;
      for (Limit& other : limits_) other.weight = 1 + (other.weight - 1) * kWeightDecay;
    }
    Population population = circuit_.no_rows();
    for (const Group& group : groups_) circuit_.add_rows(population, group.position.cell, group.count);
    return population;
  }

 private:
  struct Limit {
    std::int64_t lower;
    std::int64_t upper;
    std::int64_t value = 0;
    // What the move being weighed would add.
    std::int64_t change = 0;
    double scale = 1;
    double weight = 1;
    std::vector<std::uint32_t> axes{};

    [[nodiscard]] std::int64_t excess(std::int64_t at) const {
      return std::max({lower - at, at - upper, std::int64_t{0}});
    }
  };

  struct Use {
    std::uint32_t limit = kNoLimit;
    std::int64_t entry = 0;
  };

  // Equal rows.
  struct Group {
    CellWalker::Position position;
    std::int64_t count;
  };

  void update_broken(std::uint32_t limit) {
    if (limits_[limit].excess(limits_[limit].value) > 0) {
      broken_.insert(limit);
    } else {
      broken_.erase(limit);
    }
  }

  double damage(Group& group, std::uint32_t axis, std::uint32_t value) {
    touched_.clear();
    walker_.try_move(group.position, axis, value, [&](std::uint32_t formula, bool holds) {
      const auto [limit, entry] = uses_[formula];
      if (limit == kNoLimit) return;
      touched_.push_back(limit);
      limits_[limit].change += holds ? entry : -entry;
    });
    double sum = 0;
    for (const std::uint32_t number : touched_) {
      Limit& limit = limits_[number];
      sum += limit.weight * limit.scale *
             static_cast<double>(limit.excess(limit.value + std::exchange(limit.change, 0)) -
                                 limit.excess(limit.value));
    }
    return sum;
  }

  struct Move {
    double damage = std::numeric_limits<double>::infinity();
    std::size_t group = 0;
    std::uint32_t value = 0;
  };

  // The best of some rows to give a new value on the axis. If `undoing` is a change from one value to
  // another, only rows that can make the opposite change count.
  Move best_move(std::uint32_t axis, int tries, double enough,
                 std::optional<std::pair<std::uint32_t, std::uint32_t>> undoing, Budget& budget) {
    const std::uint32_t size = circuit_.axis_size(axis);
    Move best;
    for (int tried = 0; tried < tries && best.damage >= enough && size > 1; ++tried) {
      const std::size_t group = random_.below(groups_.size());
      const std::uint32_t old = groups_[group].position.cell[axis];
      if (undoing && old != undoing->second) continue;
      const auto value =
          undoing ? undoing->first : static_cast<std::uint32_t>((old + 1 + random_.below(size - 1)) % size);
      const double change = damage(groups_[group], axis, value);
      budget.charge(30 + 10 * walker_.degree(axis));
      if (change < best.damage) best = {change, group, value};
    }
    return best;
  }

  bool accepts(double change) { return change <= 0 || random_.share() < std::exp(-change / kTemperature); }

  void step(Limit& focus, Budget& budget) {
    const std::uint32_t axis = focus.axes[random_.below(focus.axes.size())];
    const Move first = best_move(axis, kRowsTried, 0, std::nullopt, budget);
    budget.charge(50);
    if (first.damage >= 0) focus.weight += kWeightGain;
    if (accepts(first.damage)) {
      change_row(first.group, axis, first.value);
      return;
    }
    if (std::isinf(first.damage) || walker_.degree(axis) < kCrowdedDegree) return;
    // In many constraints, any one change breaks several. The opposite change in a like row mends most.
    const std::uint32_t old = groups_[first.group].position.cell[axis];
    const std::optional<std::size_t> changed = change_row(first.group, axis, first.value);
    if (!changed) return;
    const Move second =
        best_move(axis, kPartnersTried, -first.damage - 1e-9, std::pair(old, first.value), budget);
    change_row(accepts(first.damage + second.damage) ? second.group : *changed, axis, old);
  }

  // The group that the row is in afterwards; nothing if there is no room for another.
  std::optional<std::size_t> change_row(std::size_t group, std::uint32_t axis, std::uint32_t value) {
    if (groups_[group].count > 1) {
      if (groups_.size() * circuit_.grid.axes.size() > kMostValues) return std::nullopt;
      --groups_[group].count;
      groups_.push_back({groups_[group].position, 1});
      group = groups_.size() - 1;
    }
    walker_.move(groups_[group].position, axis, value, [&](std::uint32_t formula, bool holds) {
      const auto [limit, entry] = uses_[formula];
      if (limit == kNoLimit) return;
      limits_[limit].value += holds ? entry : -entry;
      update_broken(limit);
    });
    return group;
  }

  Circuit circuit_;
  CellWalker walker_;
  // By formula.
  std::vector<Use> uses_;
  std::vector<Limit> limits_;
  std::vector<Group> groups_;
  ankerl::unordered_dense::set<std::uint32_t> broken_;
  std::vector<std::uint32_t> touched_;
  Random random_;
};

}  // namespace

std::optional<Population> repair_rows(const Problem& problem, const Targets& targets,
                                      const Objective& objective, const std::optional<Rational>& highest,
                                      const Population& start, Budget& budget) {
  RowRepair repair(problem, targets);
  const Integer rows = start.total().ceil();
  const std::vector<const Constraint*>& constraints = problem.constraints();
  std::vector<std::size_t> formulae;
  for (std::size_t k = 0; k < constraints.size(); ++k) {
    formulae.resize(constraints[k]->form.size());
    std::ranges::iota(formulae, repair.first_formula(k));
    if (!repair.add_limit(constraints[k]->form, constraints[k]->range, formulae, rows)) return std::nullopt;
  }
  formulae.clear();
  for (const auto& [target, coefficient] : objective.terms)
    formulae.push_back(repair.first_formula(constraints.size()) + target);
  if (rows.bits() > kMostBits ||
      (highest && !repair.add_limit(objective.coefficients(), {std::nullopt, highest}, formulae, rows)))
    return std::nullopt;
  repair.load(start);
  std::optional<Population> found = repair.search(budget);
  if (found) ensure(problem.admits(*found), "repaired rows fit every constraint");
  return found;
}

}  // namespace fb
