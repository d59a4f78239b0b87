// The constants are fitted to complete marginals, tables with and without hidden cells, and parts of
// summaries.
#include "bound/engine_costs.h"

#include <algorithm>
#include <vector>

#include "lp/highs_solver.h"

namespace fb {
namespace {

// Of all cells, if its operands were independent.
double share_of(const Formula& formula, const Schema& schema, std::vector<double>& stack) {
  stack.clear();
  for (const Formula::Node& node : formula.nodes()) {
    double all = 1;
    double none = 1;
    for (std::uint32_t k = 0; k < node.operands(); ++k, stack.pop_back()) {
      all *= stack.back();
      none *= 1 - stack.back();
    }
    stack.push_back(node.op == Op::atom       ? 1.0 / schema[node.atom().attribute].domain_size()
                    : node.op == Op::all      ? all
                    : node.op == Op::any      ? 1 - none
                    : node.op == Op::negation ? none
                                              : 0.5);
  }
  return stack.back();
}

}  // namespace

EngineCosts::EngineCosts(const Problem& problem, const CellGrid& grid) {
  const double cells = std::min(grid.size(), 1e18);
  double forbidding = 0;
  double entries = 0;
  // Constraints that an empty data set breaks, by whether they are on one cell: presolve takes those out.
  double binding = 0;
  double on_one_cell = 0;
  bool stated = false;
  bool all_exact = true;
  std::vector<double> stack;
  for (const Constraint* constraint : problem.constraints()) {
    stated = stated || constraint->fact == nullptr || constraint->fact->origin.file;
    if (constraint->forbids()) {
      ++forbidding;
      continue;
    }
    double held = 0;
    for (const Term& term : constraint->form) held += cells * share_of(term.formula, problem.schema(), stack);
    ++rows;
    entries += std::max(held, 1.0);
    all_exact = all_exact && constraint->range.exact();
    if (!constraint->range.holds(0) || constraint->form.size() > 1) ++(held < 1.5 ? on_one_cell : binding);
  }
  const auto all_rows = static_cast<double>(std::max<std::size_t>(rows, 1));

  // The simplex method takes about as many pivots as it has rows to settle, each a pass over its tableau.
  // They are fewer where rows or columns are short, cells are forbidden, or a summary has left out what is
  // derivable. Among complete marginals, a forbidden cell leaves its rows dependent but still there.
  const double columns = std::max(cells - on_one_cell - forbidding, 1.0);
  const double pivots = std::min(binding, columns);
  const double ease = std::max(1.0, 16 * cells / std::max(entries, 1.0)) *
                      std::max(1.0, 16 * all_rows / std::max(entries, 1.0)) *
                      std::min(stated && all_exact ? 3.0 : 16.0, 1 + forbidding / 2) * (stated ? 1 : 4);
  listing = pivots * pivots * columns / ease + 20 * entries;
  // With a few entries for each cell of two axes it is nearly a flow, and a sparse basis stays sparse.
  if (grid.axes.size() <= 2 && entries <= 4 * cells)
    listing = std::min(listing, pivots * highs_pivot_cost(all_rows, entries));

  // Each step factors a matrix with a side for each independent row. Ranges and empty cells add steps.
  const double side = all_exact ? std::min(all_rows, cells) : all_rows;
  interior = (400'000 + 1500 * all_rows + 150 * cells + side * side * side / 12) *
             (all_exact && forbidding == 0 ? 1 : 2);
}

}  // namespace fb
