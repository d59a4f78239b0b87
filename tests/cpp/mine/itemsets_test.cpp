#include "mine/itemsets.h"

#include <gtest/gtest.h>

#include <numeric>

#include "every_target.h"
#include "mine/levels/apriori.h"
#include "mine/summarize.h"
#include "mine/too_many.h"
#include "small_data.h"

namespace fb::testing {
namespace {

// In the order found, with each set's items in the order given.
using Found = std::vector<std::pair<Set, std::uint64_t>>;

constexpr std::array kTargets{Target::frequent, Target::closed,           Target::maximal,
                              Target::free,     Target::disjunction_free, Target::non_derivable};

Counts by_definition(const Dataset& data, const Counts& frequent, Target target, const ItemFilter& filter) {
  Counts wanted = frequent;
  std::erase_if(wanted, [&](const auto& entry) {
    return std::ranges::find_first_of(entry.first, filter.excluded) != entry.first.end();
  });
  for (const auto& [set, count] : Counts(wanted)) {
    for (const Item item : set) {
      Set subset = set;
      std::erase(subset, item);
      if (subset.empty()) continue;
      if (target == Target::maximal || (target == Target::closed && frequent.at(subset) == count))
        wanted.erase(subset);
    }
  }
  std::erase_if(wanted, [&](const auto& entry) {
    const Set& set = entry.first;
    if (set.size() > filter.max_size || !std::ranges::includes(set, filter.required)) return true;
    if (target == Target::free) return slack(data, set, 1)[1] == 0;
    if (target == Target::disjunction_free) return std::ranges::min(slack(data, set, 2)) == 0;
    return target == Target::non_derivable && std::ranges::max(slack(data, set)) == 0;
  });
  return wanted;
}

Found search(const MiningSource& source, Target target, std::uint64_t min_count, ItemFilter filter,
             unsigned threads) {
  std::vector<Item> own(1000, kNoRank);
  for (Item item = 0; item < source.vocabulary().items.size(); ++item)
    own[number_of(source.vocabulary(), item)] = item;
  for (Item& item : filter.required) filter.unmet |= (item = own[item]) == kNoRank;
  for (Item& item : filter.excluded) item = own[item];
  std::erase(filter.required, kNoRank);
  std::erase(filter.excluded, kNoRank);

  const ItemsetSearch job(source, target, min_count, filter);
  Found found;
  const auto take = [&](std::span<const Rank> ranks, std::uint64_t count) {
    Set& set = found.emplace_back(Set(), count).first;
    for (const Rank rank : ranks) set.push_back(number_of(source.vocabulary(), job.ranking().items[rank]));
  };
  const Integer listed = job.run(to_callback(take), UINT64_MAX, on_threads(threads));
  EXPECT_EQ(listed, found.size());
  EXPECT_EQ(job.run({}, std::nullopt, on_threads(threads)), listed);
  return found;
}

void check_every_way(const Dataset& data, std::uint64_t min_count, const ItemFilter& filter,
                     std::span<const Target> targets) {
  const Counts frequent = frequent_sets(data, min_count);
  const MiningSource rows(data, fb::Run());
  const Summary summary = summarize(data, (min_count + 1) / 2, fb::Run());
  for (const Target target : targets) {
    SCOPED_TRACE(static_cast<int>(target));
    const Found found = search(rows, target, min_count, filter, 1);
    Counts sorted;
    for (auto [set, count] : found) {
      std::ranges::sort(set);
      sorted[set] = count;
    }
    ASSERT_EQ(sorted.size(), found.size());
    ASSERT_EQ(sorted, by_definition(data, frequent, target, filter));
    ASSERT_EQ(search(MiningSource(summary), target, min_count, filter, 0), found);
    on_every_target([&] { ASSERT_EQ(search(rows, target, min_count, filter, 0), found); });
  }
}

ItemFilter random_filter(std::mt19937& random, std::size_t items) {
  ItemFilter filter;
  if (random() % 4 == 0) filter.max_size = 1 + random() % 4;
  for (Item item = 0; item < items; ++item) {
    if (random() % (3 * items) == 0) filter.required.push_back(item);
    if (random() % (3 * items) == 0) filter.excluded.push_back(item);
  }
  return filter;
}

TEST(Itemsets, EveryTargetMeetsItsDefinitionFromDataAndFromASummary) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const std::size_t rows = random() % (trial % 5 == 0 ? 1200 : 40);
    const std::size_t items = 1 + random() % 12;
    const Dataset data = random_baskets(random, rows, items, 10);
    check_every_way(data, 1 + random() % (trial % 2 == 0 ? 3 : rows / 3 + 1), random_filter(random, items),
                    kTargets);
  }
}

TEST(Itemsets, SparseDataWithManyItems) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 6 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Dataset data = random_baskets(random, 700, 220, 3);
    check_every_way(data, 2 + trial % 2, random_filter(random, 220),
                    std::span(kTargets).first(trial == 0 ? 6 : 3));
  }
}

TEST(Itemsets, DenseDataWithMoreItemsThanAWordHolds) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 4 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const std::size_t items = 100 + 30 * static_cast<std::size_t>(trial);
    std::vector<Set> rows(150);
    for (Set& row : rows) {
      for (Item item = 0; item < items; ++item) {
        const bool twin = item % 40 == 39;
        if (twin ? !row.empty() && row.back() == item - 1 : random() % 5 == 0) row.push_back(item);
      }
    }
    for (std::size_t copy = 0; copy < 20; ++copy) rows.push_back(rows[copy]);
    check_every_way(baskets_of(items, rows), 7, random_filter(random, items), std::span(kTargets).first(3));
  }
}

TEST(Itemsets, ALongSearchKeepsItsOrderOnAnyNumberOfThreads) {
  std::mt19937 random(4);
  std::vector<Set> rows(3000);
  for (Set& row : rows) {
    for (Item item = 0; item < 19; ++item) {
      if (random() % 100 < 55 + item * 2) row.push_back(item);
    }
  }
  const Dataset data = baskets_of(19, rows);
  const MiningSource source(data, fb::Run());
  for (const Target target : kTargets) {
    const Found found = search(source, target, 150, {}, 1);
    ASSERT_GT(found.size(), 10'000);
    ASSERT_EQ(search(source, target, 150, {}, 0), found);
  }
}

TEST(Itemsets, ANumberOfItemsetsNeverWraps) {
  Set huge(200);
  std::ranges::iota(huge, 0);
  const Dataset data = baskets_of(200, {huge, huge, {0}});
  const MiningSource source(data, fb::Run());
  const ItemsetSearch job(source, Target::frequent, 2, {});
  EXPECT_EQ(job.run({}, std::nullopt, fb::Run()), Integer::power(2, 200) - 1);
  EXPECT_THROW(job.run(to_callback([](auto, auto) { FAIL(); }), 1'000'000'000, fb::Run()), TooManyResults);
  EXPECT_EQ(search(source, Target::frequent, 2, {2, {}, {}}, 0).size(), 200 + 200 * 199 / 2);
}

TEST(Itemsets, TopFindsTheCountOfTheLastOneWanted) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 100; ++trial) {
    const Dataset data = random_baskets(random, 1 + random() % 200, 9, 9);
    const Target target = trial % 2 == 0 ? Target::frequent : kTargets.at(3 + random() % 3);
    const ItemFilter filter = random_filter(random, 9);
    std::vector<std::uint64_t> counts;
    for (const auto& [set, count] : by_definition(data, frequent_sets(data, 1), target, filter))
      counts.push_back(count);
    std::ranges::sort(counts, std::greater{});
    const std::size_t top = 1 + random() % 30;
    ASSERT_EQ(threshold_for_top(MiningSource(data, fb::Run()), target, filter, top, fb::Run()),
              top <= counts.size() ? counts[top - 1] : 1);
  }
}

TEST(Levels, TallyWhatTheTablesOfTheCandidatesShow) {
  std::mt19937 random(6);
  for (int trial = 0; trial < 150; ++trial) {
    const Item items = 8;
    const Dataset data = random_baskets(random, 1 + random() % 150, items, items);
    const std::uint64_t min_count = 1 + random() % (data.rows() / 4 + 1);
    const std::size_t depth = trial % 2 == 0 ? kAllRules : 1 + random() % 4;
    const Counts frequent = frequent_sets(data, min_count);
    std::vector<std::array<std::uint64_t, 6>> expected;
    for (unsigned mask = 1; mask < 1U << items; ++mask) {
      Set set;
      for (unsigned left = mask; left != 0; left &= left - 1)
        set.push_back(static_cast<Item>(std::countr_zero(left)));
      const auto leaves_frequent = [&](Item item) {
        Set subset = set;
        std::erase(subset, item);
        return subset.empty() || frequent.contains(subset);
      };
      if (!std::ranges::all_of(set, leaves_frequent)) continue;
      const std::uint64_t count = least_cells(data, set)[0];
      const auto [fall, rise] = slack(data, set, depth);
      expected.resize(std::max(expected.size(), set.size()));
      const std::array<std::uint64_t, 6> adds{1,
                                              count >= min_count,
                                              count - fall >= min_count,
                                              count + rise < min_count,
                                              fall + rise == 0,
                                              fall + rise};
      std::ranges::transform(expected[set.size() - 1], adds, expected[set.size() - 1].begin(), std::plus{});
    }

    const MiningSource source(data, fb::Run());
    const Ranking ranking = source.rank(min_count, {});
    std::vector<std::array<std::uint64_t, 6>> found;
    for (const LevelTally& level :
         tally_levels(ranking, items, source.counters(ranking, fb::Run()), depth, {}, fb::Run())) {
      found.push_back({level.candidates, level.frequent, level.surely_frequent, level.surely_infrequent,
                       level.derived, static_cast<std::uint64_t>(level.total_width.small())});
    }
    ASSERT_EQ(found, expected) << trial;
  }
}

}  // namespace
}  // namespace fb::testing
