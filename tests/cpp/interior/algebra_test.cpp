#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "every_target.h"
#include "kernels/path_passes.h"
#include "lp/interior/face.h"
#include "lp/interior/heavy_cells.h"

namespace fb {
namespace {

class Algebra : public ::testing::Test {
 protected:
  int small(int most) { return std::uniform_int_distribution(-most, most)(random_); }

  // Single features, sums of them, and sets of cells.
  FeatureMatrix random_matrix(const std::vector<std::uint32_t>& sizes, std::uint32_t rows) {
    FeatureMatrix matrix{FeatureGrid(sizes)};
    for (std::uint32_t row = 0; row < rows; ++row) {
      matrix.features.push_back(
          matrix.grid.feature(static_cast<std::uint32_t>((random_() & random_()) % matrix.grid.cells())));
      FeatureRow& sum = matrix.rows.emplace_back(FeatureRow{{{row, 1 + row % 2}}});
      if (row % 3 == 2) sum.features.emplace_back(row - 2, -3);
      if (row % 5 != 4) continue;
      sum.sets.emplace_back(matrix.sets.size(), 2);
      for (std::uint64_t& word : matrix.sets.emplace_back(matrix.grid.all_cells())) word &= random_();
    }
    return matrix;
  }

  std::mt19937_64 random_{1};
  fb::Run run_;
  Budget budget_{run_, Budget::kUnlimited};
};

TEST_F(Algebra, TransformsMultiplyByTheMatrix) {
  const std::vector<std::vector<std::uint32_t>> shapes{
      {},
      {2},
      {2, 2, 2},
      {3, 1, 5},
      {2, 2, 7},
      {2, 2, 2, 2, 3, 4},
      std::vector<std::uint32_t>(13, 2),
      {2, 2, 2, 9, 50, 41},
      {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3}};
  for (const std::vector<std::uint32_t>& sizes : shapes) {
    const FeatureMatrix matrix = random_matrix(sizes, 11);
    const std::size_t rows = matrix.rows.size();
    std::vector<std::uint32_t> all(rows);
    std::ranges::iota(all, 0);
    std::vector<std::int64_t> weights(matrix.grid.padded());
    std::vector<std::int64_t> slacks(weights.size());
    std::vector<std::int64_t> multipliers(rows);
    std::ranges::generate(multipliers, [&] { return small(100); });
    std::vector<__int128> values(rows);
    std::vector<std::int64_t> normal(rows * rows);
    std::vector<std::int64_t> column(rows);
    for (std::uint32_t cell = 0; cell < matrix.grid.cells(); ++cell) {
      weights[cell] = small(100);
      const Feature own = matrix.grid.feature(cell);
      for (std::size_t i = 0; i < rows; ++i) {
        column[i] = matrix.entry(i, own);
        values[i] += column[i] * weights[cell];
        slacks[cell] -= column[i] * multipliers[i];
        for (std::size_t j = 0; j <= i; ++j) normal[i * rows + j] += column[i] * column[j] * weights[cell];
      }
    }
    testing::on_every_target([&] {
      std::vector<std::int64_t> scratch = weights;
      EXPECT_TRUE(matrix.multiply(scratch.data(), all, budget_) == values);
      matrix.find_slacks(multipliers, scratch.data(), budget_);
      EXPECT_TRUE(scratch == slacks);
      std::vector<double> reals(weights.begin(), weights.end());
      Triangle found;
      ASSERT_TRUE(matrix.normal_matrix(reals.data(), all, found, budget_));
      found.for_each_entry([&](std::size_t i, std::size_t j, std::size_t) {
        EXPECT_EQ(found.at(i, j), normal[i * rows + j]);
      });
    });
  }
}

TEST_F(Algebra, CholeskyUndoesAProductAndSolves) {
  for (const std::size_t size : {1, 8, 13, 50, 131}) {
    Triangle lower;
    lower.resize(size);
    std::ranges::fill(lower.entries(), 0);
    lower.for_each_entry(
        [&](std::size_t i, std::size_t j, std::size_t) { lower.at(i, j) = i == j ? 40 : small(3); });
    testing::on_every_target([&] {
      Cholesky cholesky;
      Triangle& matrix = cholesky.matrix();
      matrix.assign(lower);
      multiply_by_transpose(matrix.panels());
      std::vector<double> vector(size);
      matrix.for_each_entry([&](std::size_t i, std::size_t j, std::size_t) {
        double product = 0;
        for (std::size_t k = 0; k <= j; ++k) product += lower.at(i, k) * lower.at(j, k);
        EXPECT_EQ(matrix.at(i, j), product);
        vector[i] += product * static_cast<double>(j);
        if (i != j) vector[j] += product * static_cast<double>(i);
      });
      ASSERT_TRUE(cholesky.factor(1e-12, budget_));
      cholesky.solve(vector, budget_);
      for (std::size_t i = 0; i < size; ++i) EXPECT_NEAR(vector[i], static_cast<double>(i), 1e-9);
    });
  }
}

TEST_F(Algebra, PathPassesTakeNewtonsStep) {
  testing::on_every_target([&] {
    alignas(64) std::array<double, 8> weights{1, 2, 0, 4, 1, 1, 1, 1};
    alignas(64) std::array<double, 8> slacks{2, 2, 1, 1, 1, 1, 1, 1};
    alignas(64) std::array<double, 8> changes{-1, 1, -9, 0, 0, 0, 0, 0};
    alignas(64) std::array<double, 8> aims{};
    alignas(64) std::array<double, 8> out{};
    PathPairs pairs{weights.data(), slacks.data(), nullptr, changes.data(), 8};
    const DirectionSums sums = measure_direction(pairs);
    EXPECT_EQ(sums.weight_fall, -1.5);
    EXPECT_EQ(sums.slack_fall, -0.5);
    EXPECT_EQ(sums.primal + sums.dual, -14);
    aim_at_centre(pairs, 1, 1, aims.data(), out.data());
    EXPECT_EQ(aims, (std::array<double, 8>{0.25, 1, 0, 0.25, 1, 1, 1, 1}));
    pairs.aims = aims.data();
    take_step(pairs, {1, 1}, out.data());
    EXPECT_EQ(weights, (std::array<double, 8>{0.75, 1, 0, 1, 1, 1, 1, 1}));
    EXPECT_EQ(slacks, (std::array<double, 8>{1, 3, 1, 1, 1, 1, 1, 1}));
  });
}

// The total, [a] and [b] on two attributes. On the cells 00 and 11 alone, [a] must equal [b].
TEST_F(Algebra, AFaceHasNoSolutionThatOnlyRoundingAllows) {
  const Integer total = Integer::power(10, 30);
  const Integer half = floor_divide(total, 2);
  const auto has_solution = [&](std::uint64_t cells, const Integer& b, std::array<double, 4> weights) {
    GridProgram program{{FeatureGrid({2, 2})}, {{total, total}, {half, half}, {b, b}}};
    for (std::uint32_t k = 0; k < 3; ++k) {
      program.matrix.features.push_back(program.matrix.grid.feature(k));
      program.matrix.rows.push_back({{{k, 1}}});
    }
    GridScratch scratch;
    FaceSolver solver(program, scratch);
    return solver.choose({{cells}, {0, 1, 2}, {total, half, b}}, budget_) &&
           solver.project(weights.data(), budget_) && solver.has_solution(budget_);
  };
  EXPECT_TRUE(has_solution(0b1001, half, {0.5, 0, 0, 0.5}));
  EXPECT_FALSE(has_solution(0b1001, half + 1, {0.5, 0, 0, 0.5}));
  // Cell 10 would need a weight of -1.
  EXPECT_FALSE(has_solution(0b1011, half + 1, {0.5, 1e-18, 0, 0.5}));
  EXPECT_TRUE(has_solution(0b1011, half - floor_divide(half, 1000), {0.5, 0.001, 0, 0.499}));
}

}  // namespace
}  // namespace fb
