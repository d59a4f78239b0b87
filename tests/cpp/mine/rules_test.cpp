#include "mine/rules.h"

#include <gtest/gtest.h>

#include <set>

#include "mine/summarize.h"
#include "small_data.h"

namespace fb::testing {
namespace {

// The two sides as bit masks of items, then the counts of both, of the antecedent and of the consequent.
using Written = std::array<std::uint64_t, 5>;
constexpr unsigned kItems = 7;

unsigned mask_of(std::span<const Item> items) {
  unsigned mask = 0;
  for (const Item item : items) mask |= 1U << item;
  return mask;
}

std::set<Written> by_definition(const Dataset& data, std::uint64_t min_count, const RuleQuery& query,
                                std::uint64_t& redundant) {
  std::array<std::uint64_t, 1 << kItems> counts{};
  for (std::size_t r = 0; r < data.rows(); ++r) {
    for (unsigned set = 0; set < counts.size(); ++set)
      counts.at(set) += (set & ~mask_of(data.row(r))) == 0 ? 1 : 0;
  }
  std::set<Written> rules;
  for (unsigned left = 1; left < counts.size(); ++left) {
    for (unsigned right = 1; right < counts.size(); ++right) {
      const unsigned both = left | right;
      if ((left & right) != 0 || counts.at(both) < min_count ||
          (mask_of(query.filter.required) & ~both) != 0 ||
          (!query.consequents.empty() && (right & ~mask_of(query.consequents)) != 0) ||
          std::cmp_greater(std::popcount(both), query.filter.max_size) ||
          std::cmp_greater(std::popcount(right), query.max_consequent_size))
        continue;
      const Rational confidence(counts.at(both), counts.at(left));
      if (confidence < query.min_confidence) continue;
      bool beaten = false;
      for (unsigned shorter = 0; shorter < left; ++shorter)
        beaten |=
            (shorter & ~left) == 0 && Rational(counts.at(shorter | right), counts.at(shorter)) >= confidence;
      if (beaten && !query.keep_redundant) {
        ++redundant;
      } else {
        rules.insert({left, right, counts.at(both), counts.at(left), counts.at(right)});
      }
    }
  }
  return rules;
}

std::vector<Written> found_in(const MiningSource& source, std::uint64_t min_count, const RuleQuery& query,
                              unsigned threads, RuleTotals& totals) {
  const Ranking ranking = source.rank(min_count, {});
  const auto mask = [&](std::span<const Rank> ranks) {
    std::uint64_t bits = 0;
    for (const Rank rank : ranks) bits |= 1U << number_of(source.vocabulary(), ranking.items[rank]);
    return bits;
  };
  std::vector<Written> rules;
  const auto take = [&](const Rule& rule) {
    rules.push_back({mask(rule.antecedent), mask(rule.consequent), rule.count, rule.antecedent_count,
                     rule.consequent_count});
  };
  totals = find_rules(source, min_count, query, take, on_threads(threads));
  return rules;
}

TEST(Rules, MeetTheirDefinitionFromDataAndFromASummary) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const Dataset data = random_baskets(random, 1 + random() % 80, kItems, kItems);
    const std::uint64_t min_count = 1 + random() % 5;
    RuleQuery query;
    query.min_confidence = Rational(random() % 11, 10);
    query.keep_redundant = random() % 3 == 0;
    if (random() % 4 == 0) query.filter.max_size = 1 + random() % 4;
    if (random() % 4 == 0) query.max_consequent_size = 1 + random() % 2;
    if (trial % 4 == 0)
      query.consequents = {static_cast<Item>(random() % kItems), static_cast<Item>(random() % kItems)};
    if (trial % 8 == 2) query.filter.required = {static_cast<Item>(random() % kItems)};

    std::uint64_t redundant = 0;
    const std::set<Written> expected = by_definition(data, min_count, query, redundant);
    const MiningSource source(data, fb::Run());
    RuleTotals totals;
    const std::vector<Written> found = found_in(source, min_count, query, 1, totals);
    ASSERT_EQ(std::set(found.begin(), found.end()), expected);
    ASSERT_EQ(totals.listed, expected.size());
    ASSERT_EQ(totals.redundant, redundant);

    const std::size_t top = 1 + random() % 9;
    std::vector<Written> by_count = found;
    std::ranges::sort(by_count, std::greater{}, [](const Written& rule) { return rule[2]; });
    const std::uint64_t threshold = threshold_for_top(source, query, top, fb::Run());
    ASSERT_TRUE(top <= found.size() ? threshold == by_count[top - 1][2] : threshold <= min_count);

    if (trial % 2 == 0) continue;
    const Summary summary = summarize(data, min_count, fb::Run());
    ASSERT_EQ(found_in(MiningSource(summary), min_count, query, 0, totals), found);
  }
}

}  // namespace
}  // namespace fb::testing
