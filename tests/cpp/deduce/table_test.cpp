#include "deduce/table.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <random>
#include <vector>

#include "deduce/rule_set.h"

namespace fb {
namespace {

TEST(Table, ThreePairsOfOneThirdLeaveNoRoomForTheTriple) {
  std::vector<std::int64_t> counts{3, 2, 2, 1, 2, 1, 1, 99};
  EXPECT_EQ(deduce_range(counts), (CountRange{0, 0}));
}

TEST(Table, OneItemMayHaveAnyCount) {
  std::vector<std::int64_t> counts{10, 4};
  EXPECT_EQ(deduce_range(counts), (CountRange{0, 10}));
}

TEST(Table, ContradictoryCountsGiveAReversedRange) {
  std::vector<std::int64_t> counts{2, 1, 1, 0, 1, 0, 0, 0};
  const CountRange range = deduce_range(counts);
  EXPECT_GT(range.lower, range.upper);
}

TEST(Table, RulesOfEachDepthReadTheSmallestCells) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const std::size_t size = 1 + random() % 7;
    const std::size_t depth = 1 + random() % 8;
    const std::size_t all = (std::size_t{1} << size) - 1;
    std::vector<std::int64_t> cells(all + 1);
    for (std::int64_t& cell : cells) cell = static_cast<std::int64_t>(random() % 40);
    std::vector<std::int64_t> counts(all + 1);
    std::array<std::int64_t, 2> least{INT64_MAX, INT64_MAX};
    int fewest_absent = 99;
    for (std::size_t cell = 0; cell <= all; ++cell) {
      for (std::size_t set = 0; set <= all; ++set) counts[set] += (set & cell) == set ? cells[cell] : 0;
      const int absent = std::popcount(all ^ cell);
      if (absent > static_cast<int>(depth)) continue;
      least.at(absent % 2) = std::min(least.at(absent % 2), cells[cell]);
      if (cells[cell] == 0) fewest_absent = std::min(fewest_absent, absent);
    }

    const RuleSet rules(size, depth);
    std::vector<std::int64_t> read;
    for (const RuleSet::Subset& subset : rules.subsets()) read.push_back(counts[all ^ subset.absent]);
    ASSERT_EQ(rules.range(read), (CountRange{cells[all] - least[0], cells[all] + least[1]}));
    const auto empty = rules.empty_cell(read, cells[all]);
    ASSERT_EQ(empty ? std::popcount(*empty) : 99, fewest_absent);
    ASSERT_TRUE(!empty || cells[all ^ *empty] == 0);
    counts_to_cells(counts);
    ASSERT_EQ(counts, cells);
  }
}

}  // namespace
}  // namespace fb
