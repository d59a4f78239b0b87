#include <gtest/gtest.h>

#include <random>

#include "every_target.h"
#include "lp/dense_simplex.h"
#include "lp/linear_system.h"
#include "lp/lp_solver.h"
#include "lp/rationalise.h"

namespace fb::testing {
namespace {

// Degenerate, with every kind of limit. Some are infeasible, and some unbounded.
Program random_program(std::mt19937& random, std::size_t rows, std::size_t columns) {
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  Program program;
  program.rows = rows;
  program.limits.resize(rows);
  std::vector<Integer> x;
  const bool signs = below(2) == 0;
  for (std::size_t j = 0; j < columns; ++j) {
    for (std::uint32_t i = 0; i < rows; ++i) {
      if (below(3) == 0) program.add_entry(i, signs ? (1 + below(3)) * (below(2) == 0 ? 1 : -1) : 1);
    }
    x.emplace_back(below(4) == 0 ? below(5) : 0);
    program.finish_column({0, below(4) == 0 ? std::optional(x.back() + below(2)) : std::nullopt},
                          below(5) - 1);
  }
  const std::vector<Integer> values = program.row_values(x);
  for (std::size_t i = 0; i < rows; ++i) {
    const Integer value = values[i] + (below(15) == 0 ? 3 : 0);
    if (below(5) != 0) program.limits[i].lower = value - below(3) / 2;
    if (below(5) != 0) program.limits[i].upper = value + below(3) / 2;
  }
  return program;
}

TEST(Solvers, AgreeWithTheExactSimplexFromScratch) {
  on_every_target([] {
    std::mt19937 random(1);
    std::array<int, 4> outcomes{};
    for (int trial = 0; trial < 120; ++trial) {
      const Program program =
          random_program(random, 1 + random() % 10, 1 + random() % (trial % 3 == 0 ? 90 : 14));
      const fb::Run run;
      Budget budget(run, Budget::kSecond);
      const Solution plain = exact_simplex(program, {}, budget);
      ++outcomes.at(static_cast<std::size_t>(plain.outcome));
      // The dense method must be right by itself, and not only after repair.
      const ScaledProgram scaled(program);
      ASSERT_EQ(DenseSimplex(scaled).solve(budget), plain.outcome);
      for (const LpSolver::Method method : {LpSolver::Method::dense, LpSolver::Method::highs}) {
        LpSolver solver(program, method);
        const Solution solution = solver.solve(budget);
        ASSERT_EQ(solution.outcome, plain.outcome);
        if (plain.outcome != Outcome::optimal) continue;
        ASSERT_TRUE(program.admits(solution.point.value()));
        ASSERT_EQ(solution.bound.value().value, plain.bound.value().value);
        double proposed = 0;
        for (std::size_t j = 0; j < program.columns(); ++j)
          proposed += solver.proposed_columns()[j] * program.cost[j].to_double();
        ASSERT_NEAR(proposed, plain.bound.value().value.to_double(), 1e-7);
      }
    }
    EXPECT_GT(std::min({outcomes[0], outcomes[1], outcomes[2]}), 3);
  });
}

TEST(Solvers, RepairABasisThatFloatingPointCannotTellFromTheRightOne) {
  // x + y = 10^18 + 1 with x <= 10^18, so y >= 1.
  const Integer large = Integer::power(10, 18);
  Program program;
  program.rows = 1;
  program.limits.push_back({large + 1, large + 1});
  program.add_entry(0, 1);
  program.finish_column({0, large}, 0);
  program.add_entry(0, 1);
  program.finish_column({0}, 1);
  const fb::Run run;
  Budget budget(run, Budget::kSecond);
  EXPECT_EQ(LpSolver(program).solve(budget).bound.value().value, 1);
}

TEST(LinearSystem, SolvesSparseAndDenseSystemsAndRefusesSingularOnes) {
  std::mt19937 random(2);
  const fb::Run run;
  // The last is solved on a thread of its own.
  for (std::uint32_t size = 2; size <= 320; size = size == 39 ? 320 : size + 1) {
    std::vector<Rational> wanted;
    for (std::uint32_t k = 0; k < size; ++k)
      wanted.emplace_back(static_cast<int>(random() % 19) - 9, 1 + random() % 7);
    std::vector<Equation> equations(size);
    for (std::uint32_t e = 0; e < size; ++e) {
      for (std::uint32_t k = 0; k < size; ++k) {
        // A heavy diagonal keeps it regular.
        if (k == e || random() % (size % 2 == 0 ? 2 : size) == 0)
          equations[e].terms.emplace_back(k, k == e ? 3 * size : 1 + random() % 2);
      }
      for (const auto& [k, coefficient] : equations[e].terms) equations[e].value += coefficient * wanted[k];
    }
    Budget budget(run, Budget::kSecond);
    EXPECT_EQ(solve_exactly(equations, budget), wanted);
    equations[0] = equations[1];
    EXPECT_EQ(solve_exactly(equations, budget), std::nullopt);
  }
}

TEST(Rationalise, FindsOneSmallDenominatorOrNone) {
  const Fractions found = rationalise(std::array{1.0 / 3 + 1e-13, -2.5, 0.0, 7.0}, 1e-10).value();
  EXPECT_EQ(found.denominator, 6);
  EXPECT_EQ(found.numerators, std::vector<Integer>({2, -15, 0, 42}));
  EXPECT_FALSE(rationalise(std::array{std::sqrt(2.0), std::sqrt(3.0), std::sqrt(5.0), std::nan("")}, 1e-10));
}

}  // namespace
}  // namespace fb::testing
