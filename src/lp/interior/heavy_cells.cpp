#include "lp/interior/heavy_cells.h"

#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "lp/interior/exact_slacks.h"
#include "lp/lp_solver.h"

namespace fb {
namespace {

// Up to `count` cells whose key is above `floor`, the highest first.
template <class Key>
std::vector<std::uint32_t> best_cells(std::size_t cells, std::size_t count, double floor, Key key) {
  std::vector<std::pair<double, std::uint32_t>> best;
  const auto trim = [&] {
    std::ranges::sort(best, std::greater());
    if (best.size() <= count) return;
    floor = best[count].first;
    best.resize(count);
  };
  for (std::uint32_t cell = 0; cell < cells; ++cell) {
    if (const double value = key(cell); value > floor) best.emplace_back(value, cell);
    if (best.size() > 2 * count) trim();
  }
  trim();
  return best | std::views::values | std::ranges::to<std::vector<std::uint32_t>>();
}

// Above 0 and at most 1, with no pattern that a grid could share.
double scatter(std::uint32_t cell) {
  return static_cast<double>((ankerl::unordered_dense::hash<std::uint32_t>()(cell * 0x9E3779B1U + 1) >> 32) +
                             1) *
         0x1p-32;
}

class Master {
 public:
  Master(const GridProgram& program, const GridCost& cost, SimplexStart start, GridScratch& scratch,
         Budget& budget)
      : program_(program),
        cost_(cost),
        start_(std::move(start)),
        outside_(start_.allowed),
        scratch_(scratch),
        budget_(budget),
        solver_(first_program(), LpSolver::Method::by_shape, likely_columns()) {}

  void improve(GridSolution& solution) {
    // Past this, the columns alone would take a large share of memory.
    constexpr std::size_t kMostEntries = 30'000'000;
    while (!budget_.spent() && solver_.program().entry_rows.size() < kMostEntries) {
      const Outcome proposed = solver_.propose(budget_);
      std::vector<std::uint32_t> entering;
      if (proposed == Outcome::infeasible || (proposed == Outcome::optimal && !meets(solution.bound)))
        entering = price(proposed == Outcome::infeasible);
      if (entering.empty()) entering = accept(solution);
      if (entering.empty()) return;
      solver_.add_columns([&](Program& master) { append(master, entering); });
    }
  }

 private:
  Program first_program() {
    Program master;
    master.rows = start_.rows.size();
    for (const std::uint32_t row : start_.rows) {
      if (row == program_.total_row && program_.total().upper)
        master.cover_rows.push_back(static_cast<std::uint32_t>(master.limits.size()));
      master.limits.push_back(program_.limits[row]);
    }
    append(master, start_.cells);
    return master;
  }

  [[nodiscard]] std::vector<std::uint32_t> likely_columns() const {
    std::vector<std::uint32_t> columns(std::min(start_.likely, start_.cells.size()));
    std::ranges::iota(columns, 0);
    return columns;
  }

  void append(Program& master, const std::vector<std::uint32_t>& cells) {
    budget_.charge(5 * cells.size() * start_.rows.size());
    for (const std::uint32_t cell : cells) {
      const Feature values = program_.matrix.grid.feature(cell);
      for (std::uint32_t k = 0; k < start_.rows.size(); ++k) {
        if (const std::int64_t entry = program_.matrix.entry(start_.rows[k], values); entry != 0)
          master.add_entry(k, entry);
      }
      master.finish_column({0}, cost_.of_cell(values));
      outside_[cell / 64] &= ~(std::uint64_t{1} << (cell % 64));
      cells_.push_back(cell);
    }
  }

  [[nodiscard]] Fractions by_row(const Fractions& on_master, bool contradiction) const {
    Fractions multipliers{std::vector<Integer>(program_.limits.size()), on_master.denominator};
    for (std::size_t k = 0; k < start_.rows.size(); ++k)
      multipliers.numerators[start_.rows[k]] = on_master.numerators[k];
    return contradiction ? multipliers : cost_.completed(std::move(multipliers));
  }

  // Where the optimum is degenerate, the master's multipliers may need many more columns than its weights do.
  [[nodiscard]] bool meets(const std::optional<DualBound>& bound) const {
    constexpr double kTolerance = 1e-11;
    if (!bound || !solver_.resolves_fractions()) return false;
    const std::vector<double> weights = solver_.proposed_columns();
    double excess = -cost_.scaled(bound->value.numerator(), bound->value.denominator());
    for (std::size_t j = 0; j < weights.size(); ++j) {
      if (weights[j] != 0) excess += weights[j] * cost_.scaled(solver_.program().cost[j], 1);
    }
    return excess <= kTolerance * program_.unit().to_double() && !bound_missed_;
  }

  std::vector<std::uint32_t> price(bool contradiction) {
    constexpr double kTolerance = 1e-10;
    const Fractions exact = by_row(solver_.proposed_multipliers(), contradiction);
    Integer largest = 1;
    for (const Integer& numerator : exact.numerators) largest = std::max(largest, numerator.abs());
    std::vector<double> multipliers(program_.matrix.rows.size());
    for (std::size_t row = 0; row < exact.numerators.size(); ++row)
      multipliers[row] = quotient_of(exact.numerators[row], largest);
    const FeatureGrid& grid = program_.matrix.grid;
    double* slacks = scratch_.reals.make_room(grid.padded());
    program_.matrix.find_slacks(multipliers, slacks, budget_);
    budget_.charge(3 * grid.cells());
    // The most negative cells are all alike, so chance has a say.
    return best_cells(grid.cells(), batch(), 0, [&](std::uint32_t cell) {
      return slacks[cell] < -kTolerance && has_cell(outside_, cell) ? -slacks[cell] * (1 + scatter(cell)) : 0;
    });
  }

  // Records what the master's exact solution shows, and returns the cells that must still enter.
  std::vector<std::uint32_t> accept(GridSolution& solution) {
    Solution exact = solver_.accept(budget_);
    if (exact.point) {
      solution.reached = solver_.program().cost_of(*exact.point);
      solution.point = {cells_, std::move(*exact.point)};
    }
    if (exact.ray) solution.ray = {cells_, std::move(*exact.ray)};
    if (!exact.bound || (exact.point && solution.bound && solution.bound->value == solution.reached))
      return {};
    bound_missed_ = true;
    DualBound& bound = *exact.bound;
    bound.multipliers = by_row(bound.multipliers, bound.contradiction);
    std::optional<std::vector<std::uint32_t>> entering =
        ExactSlacks(program_.matrix, bound.multipliers.numerators, scratch_, budget_)
            .negative(outside_, batch());
    if (entering && entering->empty()) solution.offer(std::move(bound));
    return std::move(entering).value_or(std::vector<std::uint32_t>());
  }

  [[nodiscard]] std::size_t batch() const { return start_.rows.size() / 2 + 16; }

  const GridProgram& program_;
  const GridCost& cost_;
  SimplexStart start_;
  // The allowed cells that have no column, and the cell of each column.
  CellSet outside_;
  std::vector<std::uint32_t> cells_;
  GridScratch& scratch_;
  Budget& budget_;
  LpSolver solver_;
  // The known bound proved not to be the very optimum.
  bool bound_missed_ = false;
};

}  // namespace

void GridSolution::offer(std::optional<DualBound> other) {
  if (other && !infeasible() && (!bound || other->contradiction || other->value > bound->value))
    bound = std::move(other);
}

std::vector<std::uint32_t> sample_cells(const double* weights, std::size_t cells, std::size_t count) {
  return best_cells(cells, count, 0, [&](std::uint32_t cell) { return weights[cell] / scatter(cell); });
}

void finish_by_simplex(const GridProgram& program, const GridCost& cost, SimplexStart start,
                       GridSolution& solution, GridScratch& scratch, Budget& budget) {
  if (!budget.spent()) Master(program, cost, std::move(start), scratch, budget).improve(solution);
}

}  // namespace fb
