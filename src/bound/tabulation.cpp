#include "bound/tabulation.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace fb {
namespace {

class Tabulator {
 public:
  Tabulator(const Problem& problem, const Targets& targets, const CellSpace& space) : space_(space) {
    std::map<Formula, std::size_t> pivotal;
    std::size_t formula = 0;
    for (const Constraint* constraint : problem.constraints()) {
      add_constraint(*constraint, formula, constraint == problem.total());
      for (const Term& term : constraint->form) {
        if (problem.setting().whole_rows && constraint->form.size() > 1)
          pivotal.emplace(term.formula, formula);
        ++formula;
      }
    }
    result_.first_target = formula;
    for (const std::size_t target : targets.pivotal) {
      if (problem.setting().whole_rows) pivotal.emplace(targets.formulae[target], formula + target);
    }
    for (const auto& [unused, number] : pivotal) add_row({.pivotal = number}, {}, space.holders_of(number));
    for (const CellSpace::Link& link : space.links) add_link(link);
    if (problem.total() != nullptr && space.group_starts.size() > 2) add_covers(*problem.total());
  }

  Tabulator(const Problem& problem, const CellSpace& no_columns) : space_(no_columns) {
    for (const Constraint* constraint : problem.constraints()) {
      if (!constraint->forbids()) add_row({constraint, step_of(constraint->form)}, constraint->range, {});
    }
  }

  Tabulation finish() && {
    Program& program = result_.program;
    program.rows = entries_.size();
    write_limits();
    program.limits.resize(program.rows + space_.columns(), Limits{0});
    program.cost.resize(space_.columns());
    write_columns();
    return std::move(result_);
  }

 private:
  struct Entries {
    std::span<const std::uint32_t> columns;
    // Empty if all are 1.
    std::vector<Integer> values;
  };

  void add_row(Tabulation::Row row, Range range, std::span<const std::uint32_t> columns,
               std::vector<Integer> values = {}) {
    for (std::optional<Rational>* end : {&range.lower, &range.upper}) {
      if (*end) **end /= row.step;
    }
    result_.rows.push_back(std::move(row));
    ranges_.push_back(std::move(range));
    entries_.push_back({columns, std::move(values)});
  }

  void add_sum(Tabulation::Row row, const Range& range,
               std::vector<std::pair<std::uint32_t, Integer>> parts) {
    std::ranges::stable_sort(parts, {}, [](const auto& part) { return part.first; });
    std::vector<std::uint32_t>& columns = owned_columns_.emplace_back();
    std::vector<Integer> values;
    for (std::size_t k = 0; k < parts.size(); ++k) {
      if (k + 1 < parts.size() && parts[k + 1].first == parts[k].first) {
        parts[k + 1].second += parts[k].second;
      } else if (!parts[k].second.is_zero()) {
        columns.push_back(parts[k].first);
        values.push_back(std::move(parts[k].second));
      }
    }
    add_row(std::move(row), range, columns, std::move(values));
  }

  void add_constraint(const Constraint& constraint, std::size_t formula, bool total) {
    const LinearForm& form = constraint.form;
    const Rational step = step_of(form);
    if (form.size() == 1 && form[0].coefficient.sign() > 0) {
      if (space_.holders_of(formula).empty() && constraint.range.holds(0)) return;
      if (total && space_.group_starts.size() == 2)
        result_.program.cover_rows.push_back(static_cast<std::uint32_t>(entries_.size()));
      return add_row({&constraint, step}, constraint.range, space_.holders_of(formula));
    }
    std::vector<std::pair<std::uint32_t, Integer>> parts;
    for (const Term& term : form) {
      const Integer entry = (term.coefficient / step).numerator();
      for (const std::uint32_t column : space_.holders_of(formula++)) parts.emplace_back(column, entry);
    }
    add_sum({&constraint, step}, constraint.range, std::move(parts));
  }

  void add_link(const CellSpace::Link& link) {
    std::vector<std::pair<std::uint32_t, Integer>> parts;
    for (const std::uint32_t column : link.left) parts.emplace_back(column, 1);
    for (const std::uint32_t column : link.right) parts.emplace_back(column, -1);
    add_sum({}, {0, 0}, std::move(parts));
  }

  void add_covers(const Constraint& total) {
    for (std::size_t group = 0; group + 1 < space_.group_starts.size(); ++group) {
      std::vector<std::uint32_t>& columns =
          owned_columns_.emplace_back(space_.group_starts[group + 1] - space_.group_starts[group]);
      std::ranges::iota(columns, space_.group_starts[group]);
      result_.program.cover_rows.push_back(static_cast<std::uint32_t>(entries_.size()));
      add_row({&total}, {std::nullopt, total.range.upper}, columns);
    }
  }

  void write_limits() {
    Integer& scale = result_.scale;
    for (const Range& range : ranges_) {
      for (const std::optional<Rational>* end : {&range.lower, &range.upper}) {
        if (*end && !(*end)->is_whole()) scale = lcm(scale, (*end)->denominator());
      }
    }
    const auto scaled = [&](const std::optional<Rational>& end) {
      return end.transform([&](const Rational& value) { return (value * scale).numerator(); });
    };
    result_.program.limits.reserve(ranges_.size() + space_.columns());
    for (const Range& range : ranges_)
      result_.program.limits.push_back({scaled(range.lower), scaled(range.upper)});
  }

  void write_columns() {
    Program& program = result_.program;
    program.starts.assign(space_.columns() + 1, 0);
    for (const Entries& row : entries_) {
      for (const std::uint32_t column : row.columns) ++program.starts[column + 1];
    }
    std::partial_sum(program.starts.begin(), program.starts.end(), program.starts.begin());
    program.entry_rows.resize(program.starts.back());
    if (std::ranges::any_of(entries_, [](const Entries& row) { return !row.values.empty(); })) {
      program.values.resize(program.starts.back(), 1);
    }
    std::vector<std::size_t> next = program.starts;
    for (std::uint32_t row = 0; row < entries_.size(); ++row) {
      auto& [columns, values] = entries_[row];
      for (std::size_t k = 0; k < values.size(); ++k) program.values[next[columns[k]]] = std::move(values[k]);
      for (const std::uint32_t column : columns) program.entry_rows[next[column]++] = row;
    }
  }

  const CellSpace& space_;
  Tabulation result_;
  std::vector<Range> ranges_;
  std::vector<Entries> entries_;
  // The inner vectors stay where they are as this grows.
  std::vector<std::vector<std::uint32_t>> owned_columns_;
};

}  // namespace

Tabulation tabulate(const Problem& problem, const Targets& targets, const CellSpace& space) {
  return Tabulator(problem, targets, space).finish();
}

Tabulation tabulate_rows(const Problem& problem) {
  const CellSpace no_columns;
  return Tabulator(problem, no_columns).finish();
}

}  // namespace fb
