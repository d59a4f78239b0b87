// At an optimum many combinations of the core's values are empty, which leaves a box across its attributes no
// room. So under a goal the core is one axis, whose table is settled first and holds the goal.
#include "bound/whole/match_tables.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "base/sort_distinct.h"
#include "bound/whole/row_mover.h"
#include "bound/whole/whole_table.h"
#include "model/truth_table.h"

namespace fb {
namespace {

constexpr std::size_t kMostAxesInTable = 8;
constexpr std::size_t kMostTables = 5000;
constexpr std::size_t kMostCellsToSolve = 2048;
// Doubles must count them exactly.
constexpr double kMostRows = 0x1p50;

class Matcher {
 public:
  Matcher(const Guide& guide, std::span<const std::uint32_t> core_attributes) : guide_(guide) {
    Axes core;
    for (std::uint32_t axis = 0; axis < guide.axes.size(); ++axis) {
      axis_by_attribute_[guide.axes[axis].attribute] = axis;
      const bool merged = std::ranges::binary_search(core_attributes, guide.axes[axis].attribute);
      if (merged) core.push_back(axis);
      if (!merged) parts_.push_back({axis});
    }
    if (!core.empty()) merged_ = guide.array.merged(core);
    if (!core.empty()) parts_.push_back(std::move(core));
    part_by_axis_.resize(guide.axes.size());
    for (std::uint32_t part = 0; part < parts_.size(); ++part) {
      for (const std::uint32_t axis : parts_[part]) part_by_axis_[axis] = part;
    }
  }

  // False if the tables would be too many.
  bool add(const Constraint& constraint, bool with_subsets) {
    Axes scope;
    for (const Term& term : constraint.form) {
      term.formula.for_each_atom([&](Atom atom) {
        const std::uint32_t axis = axis_by_attribute_.at(atom.attribute);
        if (guide_.array.sizes[axis] > 1) scope.push_back(axis);
      });
    }
    sort_distinct(scope);
    tables_[parts_of(scope)].constraints.push_back(&constraint);
    if (!with_subsets || !stated_.insert(scope).second) return true;
    if (scope.size() > kMostAxesInTable) return false;
    for (std::uint32_t chosen = 1; chosen < 1U << scope.size(); ++chosen) {
      Axes subset;
      for (std::size_t k = 0; k < scope.size(); ++k) {
        if ((chosen >> k & 1) != 0) subset.push_back(scope[k]);
      }
      Table& table = tables_[parts_of(subset)];
      table.under_another = table.under_another || parts_of(subset).size() < parts_of(scope).size();
      table.subsets.insert(std::move(subset));
    }
    return tables_.size() <= kMostTables;
  }

  Matched match(Budget& budget) {
    const CellArray& array = merged_ ? *merged_ : guide_.array;
    RowMover mover(array, !merged_);
    for (std::size_t size = 1; size <= kMostAxesInTable; ++size) {
      std::vector<Axes> level;
      for (const auto& [parts, table] : tables_) {
        if (parts.size() == size) level.push_back(parts);
      }
      if (level.empty()) break;
      budget.charge(array.rows.size() * (4 << size));
      const std::vector<CellArray> wanted = array.tables(level);
      const std::vector<CellArray> now = mover.counts().tables(level);
      for (std::size_t k = 0; k < level.size(); ++k) {
        std::optional<CellArray> change = change_for(level[k], now[k], wanted[k], budget);
        if (!change || !mover.reshape(level[k], std::move(*change), budget))
          return {std::nullopt, cells_of(level[k], {}).attributes};
      }
    }
    Axes all(parts_.size());
    std::ranges::iota(all, 0);
    std::vector<std::uint32_t> occupied;
    Population population;
    for (std::uint32_t cell = 0; cell < array.rows.size(); ++cell) {
      if (mover.counts().rows[cell] == 0) continue;
      occupied.push_back(cell);
      population.weights.emplace_back(static_cast<std::int64_t>(mover.counts().rows[cell]));
    }
    population.cells = cells_of(all, occupied);
    return {std::move(population)};
  }

 private:
  struct Table {
    std::vector<const Constraint*> constraints;
    // The sets of the guide's axes that are within some constraint's, and that need all of this table.
    std::set<Axes> subsets;
    // A larger table will have this one for its totals, so it must stay near the guide's.
    bool under_another = false;
  };

  [[nodiscard]] Axes parts_of(Axes axes) const {
    for (std::uint32_t& axis : axes) axis = part_by_axis_[axis];
    sort_distinct(axes);
    return axes;
  }

  // Of the table of these parts.
  [[nodiscard]] Cells cells_of(const Axes& parts, const std::vector<std::uint32_t>& numbers) const {
    Axes axes;
    for (const std::uint32_t part : parts) axes.append_range(parts_[part]);
    return guide_.cells(axes, numbers);
  }

  [[nodiscard]] std::size_t place_of(std::uint32_t axis, const Cells& cells) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(cells.attributes, guide_.axes[axis].attribute) -
                                    cells.attributes.begin());
  }

  std::optional<CellArray> change_for(const Axes& parts, const CellArray& now, const CellArray& wanted,
                                      Budget& budget) const {
    if (std::optional<CellArray> change = change_to_guide(now, wanted)) return change;
    if (now.rows.size() > kMostCellsToSolve) return std::nullopt;
    const Table& table = tables_.at(parts);
    const std::vector<TableSum> sums = sums_of(parts, wanted);
    double far = 100;
    for (const auto [has, should_have] : std::views::zip(now.rows, wanted.rows))
      far = std::max(far, std::ceil(4 * std::abs(has - should_have)));
    for (const double leeway : {0.0, 3.0, far}) {
      if (merged_ && !table.under_another && leeway < far) continue;
      if (std::optional<CellArray> change = change_to_fit(now, wanted, leeway, sums, budget)) return change;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<TableSum> sums_of(const Axes& parts, const CellArray& wanted) const {
    std::vector<std::uint32_t> numbers(wanted.rows.size());
    std::ranges::iota(numbers, 0);
    // An attribute with one value is in no table, and yet formulae name it.
    Axes named = parts;
    for (std::uint32_t axis = 0; axis < guide_.axes.size(); ++axis) {
      if (guide_.array.sizes[axis] == 1 && !std::ranges::contains(named, part_by_axis_[axis]))
        named.push_back(part_by_axis_[axis]);
    }
    const Cells cells = cells_of(named, numbers);
    TruthTables truth(cells);
    std::vector<TableSum> sums;
    for (const Constraint* constraint : tables_.at(parts).constraints) {
      const Rational step = step_of(constraint->form);
      TableSum& sum = sums.emplace_back();
      sum.entries.resize(cells.count);
      if (constraint->range.lower) sum.limits.lower = (*constraint->range.lower / step).ceil();
      if (constraint->range.upper) sum.limits.upper = (*constraint->range.upper / step).floor();
      for (const Term& term : constraint->form) {
        const Integer entry = (term.coefficient / step).numerator();
        truth.for_each_cell(term.formula, [&](std::uint32_t cell) { sum.entries[cell] += entry; });
      }
    }
    for (const Axes& subset : tables_.at(parts).subsets) {
      if (!stated_.contains(subset)) add_implied_sums(subset, cells, wanted, sums);
    }
    return sums;
  }

  // Constraints on larger tables may fix totals that none states. Those are whole in the guide.
  void add_implied_sums(const Axes& subset, const Cells& cells, const CellArray& wanted,
                        std::vector<TableSum>& sums) const {
    std::map<std::vector<std::uint32_t>, std::vector<std::size_t>> members;
    for (std::size_t cell = 0; cell < cells.count; ++cell) {
      std::vector<std::uint32_t> values;
      for (const std::uint32_t axis : subset) values.push_back(cells[cell][place_of(axis, cells)]);
      members[values].push_back(cell);
    }
    for (const auto& [values, own] : members) {
      double rows = 0;
      for (const std::size_t cell : own) rows += wanted.rows[cell];
      if (!looks_whole(rows)) continue;
      TableSum& sum = sums.emplace_back();
      sum.entries.resize(cells.count);
      sum.limits.lower = sum.limits.upper = std::llround(rows);
      for (const std::size_t cell : own) sum.entries[cell] = 1;
    }
  }

  const Guide& guide_;
  std::optional<CellArray> merged_;
  // The axes of the array that is matched, each as the guide's axes that it stands for.
  std::vector<Axes> parts_;
  std::vector<std::uint32_t> part_by_axis_;
  std::map<std::uint32_t, std::uint32_t> axis_by_attribute_;
  // By their parts.
  std::map<Axes, Table> tables_;
  std::set<Axes> stated_;
};

}  // namespace

Matched match_tables(const Problem& problem, const Guide& guide, const CoreGoal* goal, Budget& budget) {
  if (!(std::reduce(guide.array.rows.begin(), guide.array.rows.end()) < kMostRows)) return {};
  Matcher matcher(guide, goal != nullptr ? goal->attributes : std::vector<std::uint32_t>());
  for (const Constraint* constraint : problem.constraints()) {
    if (!matcher.add(*constraint, true)) return {};
  }
  if (goal != nullptr) matcher.add(goal->constraint, false);
  Matched matched = matcher.match(budget);
  if (matched.rows && !problem.admits(*matched.rows)) return {};
  return matched;
}

}  // namespace fb
