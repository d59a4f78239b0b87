#include <gmock/gmock.h>

#include <gtest/gtest.h>
#include <algorithm>

#include "base/errors.h"
#include "deduce/left_out.h"
#include "every_target.h"
#include "io/summary_file.h"
#include "mine/budget/within_budget.h"
#include "mine/source.h"
#include "small_data.h"

namespace fb::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::uint64_t count_in(const Dataset& data, const Set& set) {
  std::uint64_t count = 0;
  for (std::size_t r = 0; r < data.rows(); ++r)
    count += std::ranges::all_of(set, [&](Item item) { return std::ranges::contains(data.row(r), item); });
  return count;
}

struct Trial {
  Dataset data;
  BudgetRequest request;

  explicit Trial(unsigned seed) {
    std::mt19937 random(seed);
    const std::size_t items = 1 + random() % 11;
    data = random_baskets(random, random() % (seed % 3 == 0 ? 900 : 60), items, seed % 4 == 0 ? 3 : 9);
    request = {1 + random() % (seed % 2 == 0 ? 25 : 120), 1 + random() % 6};
    for (unsigned query = 0; query < (seed % 5 < 2 ? 1 + seed % 70 : 0); ++query) {
      Set& named = request.workload.emplace_back();
      for (Item item = 0; item < items; item += 1 + random() % 4) named.push_back(item);
    }
  }
};

TEST(BudgetSummary, SaysOnlyWhatIsTrue) {
  std::size_t left_out = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    const auto [data, request] = Trial(seed);
    const Summary summary =
        decode_summary(encode_summary(summarize_within_budget(data, request, fb::Run())), "x.fqb");
    ASSERT_LE(summary.sets.itemsets(), request.itemsets);
    const Counts stored = stored_sets(summary);
    for (const auto& [set, count] : stored) ASSERT_EQ(count, count_in(data, set));
    ASSERT_EQ(non_derivable_sets(data, stored), stored);
    for (Item item = 0; item < data.vocabulary.items.size(); ++item) {
      const bool named = summary.vocabulary.schema.find("i" + std::to_string(item)).has_value();
      ASSERT_TRUE(named ? count_in(data, {item}) >= request.min_item_count
                        : count_in(data, {item}) < summary.min_count);
    }
    for (unsigned mask = 1; mask < 1U << summary.vocabulary.items.size(); ++mask) {
      Set items;
      Set in_data;
      for (unsigned rest = mask; rest != 0; rest &= rest - 1) {
        items.push_back(static_cast<Item>(std::countr_zero(rest)));
        in_data.push_back(number_of(summary.vocabulary, items.back()));
      }
      const auto range = summary.sets.find(items) ? std::nullopt : left_out_range(summary, items);
      if (!range) continue;
      const auto count = static_cast<std::int64_t>(count_in(data, in_data));
      ASSERT_TRUE(range->lower <= count && count <= range->upper);
      ++left_out;
    }
  }
  EXPECT_GT(left_out, 2000U);
}

TEST(BudgetSummary, IsTheSameOnEveryTargetThreadCountAndRowOrder) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Trial trial(seed);
    const std::string bytes =
        encode_summary(summarize_within_budget(trial.data, trial.request, on_threads(1)));
    std::vector<Set> rows;
    for (std::size_t r = trial.data.rows(); r-- > 0;)
      rows.emplace_back(trial.data.row(r).begin(), trial.data.row(r).end());
    const Dataset reversed = baskets_of(trial.data.vocabulary.items.size(), rows);
    on_every_target([&] {
      ASSERT_EQ(encode_summary(summarize_within_budget(reversed, trial.request, on_threads(4))), bytes)
          << seed;
    });
  }
}

TEST(BudgetSummary, WithRoomToSpareHoldsEveryNonDerivableSet) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Dataset data = Trial(seed).data;
    Counts stored = stored_sets(summarize_within_budget(data, {10'000}, fb::Run()));
    std::erase_if(stored, [](const auto& entry) { return entry.second == 0; });
    ASSERT_EQ(stored, non_derivable_sets(data, frequent_sets(data, 1))) << seed;
  }
}

TEST(BudgetSummary, SpendsItsBudgetWhereAllSetsTie) {
  std::vector<Set> rows(256);
  for (unsigned row = 0; row < rows.size(); ++row) {
    for (unsigned rest = row; rest != 0; rest &= rest - 1)
      rows[row].push_back(static_cast<Item>(std::countr_zero(rest)));
  }
  for (const std::uint64_t budget : {3U, 20U, 50U, 100U})
    EXPECT_EQ(summarize_within_budget(baskets_of(8, rows), {budget}, fb::Run()).sets.itemsets(), budget);
}

TEST(BudgetSummary, BoundsEveryPairOfSparseData) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const Dataset data = random_baskets(random, 400, 90, 12);
    BudgetRequest request{100 + 8 * seed, 2};
    for (Item query = 0; query < seed % 2 * 300; ++query)
      request.workload.push_back({query % 3, 3 + query % 40});
    const Summary summary = summarize_within_budget(data, request, on_threads(3));
    ASSERT_LE(summary.sets.itemsets(), request.itemsets);
    ASSERT_EQ(encode_summary(summary), encode_summary(summarize_within_budget(data, request, on_threads(1))));
    for (Item b = 0; b < summary.vocabulary.items.size(); ++b) {
      for (Item a = 0; a < b; ++a) {
        if (summary.sets.find(Set{a, b})) continue;
        const CountRange range = left_out_range(summary, Set{a, b}).value();
        const auto count = static_cast<std::int64_t>(
            count_in(data, {number_of(summary.vocabulary, a), number_of(summary.vocabulary, b)}));
        ASSERT_TRUE(range.lower <= count && count <= range.upper) << seed;
      }
    }
  }
}

TEST(BudgetSummary, HasNoTraceOfRareItems) {
  const std::vector<Set> common(6, {0, 1});
  std::vector<Set> with_rare = common;
  for (std::size_t r = 0; r < 4; ++r) with_rare[r].push_back(2);
  const BudgetRequest request{100, 5, {{0, 2}}};
  const std::string bytes =
      encode_summary(summarize_within_budget(baskets_of(3, with_rare), request, fb::Run()));
  EXPECT_THAT(bytes, HasSubstr("i1"));
  EXPECT_THAT(bytes, Not(HasSubstr("i2")));
  EXPECT_EQ(bytes, encode_summary(summarize_within_budget(baskets_of(3, common), request, fb::Run())));
}

TEST(BudgetSummary, IsNotMined) {
  const Summary summary = summarize_within_budget(baskets_of(1, {{0}}), {}, fb::Run());
  EXPECT_THROW(MiningSource{summary}, InputError);
}

TEST(BudgetSummary, TheFirstVersionOfItsFileStillReads) {
  const Summary summary =
      read_summary(FREQBOUND_SOURCE_DIR "/tests/cases/summaries/v1-budget.fqb", fb::Run());
  EXPECT_EQ(summary.kind, Summary::Kind::budget);
  EXPECT_EQ(summary.rows(), 300);
  EXPECT_EQ(summary.min_count, 5);
  EXPECT_EQ(stored_sets(summary), (Counts{{{0}, 100}, {{1}, 150}, {{2}, 180}, {{0, 1}, 0}}));
  // Independence gives 60 and 90, and the data had 65 and 87.
  EXPECT_EQ(left_out_range(summary, Set{0, 2}), (CountRange{57, 65}));
  EXPECT_EQ(left_out_range(summary, Set{1, 2}), (CountRange{87, 95}));
}

TEST(ExpectedCount, IsIndependenceRoundedUpForAPair) {
  for (const std::int64_t scale : {std::int64_t{1}, std::int64_t{1} << 50}) {
    std::array<std::int64_t, 4> exact{100 * scale, 50 * scale, 40 * scale, 0};
    const CountRange range = deduce_range(exact);
    EXPECT_EQ(expected_count(exact, range), 20 * scale);
    std::array<std::int64_t, 4> just_above{100 * scale, 50 * scale + 1, 40 * scale, 0};
    EXPECT_EQ(expected_count(just_above, deduce_range(just_above)), 20 * scale + 1);
  }
}

}  // namespace
}  // namespace fb::testing
