// Whole solutions, cheapest way first: a whole vertex; rounding down and repairing the rest; then branch
// and bound, with an exact certificate at every leaf. HiGHS may propose a solution on the way.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lp/lp_solver.h"

namespace fb {

struct SearchNode {
  std::uint32_t parent = 0;
  // 0 for a leaf. Else that node has variable <= threshold, and the next has variable >= threshold + 1.
  std::uint32_t first_child = 0;
  std::size_t variable = 0;
  Integer threshold{};
  // Holds within the node's limits. Null if nothing is proved there.
  std::shared_ptr<const DualBound> proof{};
};

struct WholeSolution {
  // No whole x is within the limits.
  bool infeasible = false;
  // No whole x costs less.
  std::optional<Integer> bound{};
  // The cheapest whole x found.
  std::optional<Fractions> point{};
  // As in Solution.
  std::optional<Fractions> ray{};
  // Its leaves prove `infeasible` or `bound`. The root comes first.
  std::vector<SearchNode> tree{};
};

struct WholeSearchOptions {
  // Rows to branch on before any column.
  std::span<const std::size_t> branch_rows{};
  // A whole x that is known to be within the limits.
  std::optional<Fractions> known{};
  bool keep_proofs = false;
  // The most that it may spend after the fractional solution.
  std::int64_t work = Budget::kUnlimited;
  // Told the bound and the best cost so far, now and then.
  std::function<void(const std::optional<Integer>&, const std::optional<Integer>&)> report{};
  // Told each whole x that is the cheapest so far. If it says true, the search ends there.
  std::function<bool(const Fractions&)> good_enough{};
};

// Leaves the solver's limits and cost as they were.
WholeSolution search_whole(LpSolver& solver, WholeSearchOptions options, Budget& budget);

}  // namespace fb
