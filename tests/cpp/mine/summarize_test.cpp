#include "mine/summarize.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/errors.h"
#include "every_target.h"
#include "io/summary_file.h"
#include "mine/threshold.h"
#include "small_data.h"

namespace fb::testing {
namespace {

using ::testing::ElementsAre;

TEST(Summarize, HoldsTheNonDerivableSetsOnEveryTargetAndThreadCount) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const std::size_t rows = random() % (trial % 3 == 0 ? 1500 : 40);
    const Dataset data = random_baskets(random, rows, 1 + random() % 14, 9);
    const std::uint64_t min_count = 1 + random() % (trial % 2 == 0 ? 3 : rows / 3 + 1);
    const Summary summary = summarize(data, min_count, on_threads(1));
    ASSERT_EQ(stored_sets(summary), non_derivable_sets(data, frequent_sets(data, min_count))) << trial;
    ASSERT_EQ(summary.rows(), rows);
    const std::string bytes = encode_summary(summary);
    on_every_target([&] { ASSERT_EQ(encode_summary(summarize(data, min_count, on_threads(0))), bytes); });
  }
}

TEST(Summarize, DependsNeitherOnRowOrderNorOnRareItems) {
  const Dataset one = baskets_of(4, {{0, 1}, {1, 0}, {2}, {1, 3}, {3}});
  Dataset other = baskets_of(4, {{3}, {3, 1}, {0, 1}, {}, {0, 1}});
  std::swap(other.vocabulary.items[0], other.vocabulary.items[3]);
  for (Item& item : other.entries) item = item == 0 ? 3 : item == 3 ? 0 : item;
  EXPECT_EQ(encode_summary(summarize(one, 2, fb::Run())), encode_summary(summarize(other, 2, fb::Run())));
}

TEST(Summarize, KeepsATablesColumnsAndBinsButNotItsRareValues) {
  Dataset data = baskets_of(0, {{1, 2}, {1, 2}, {0, 3, 4}});
  Vocabulary& vocabulary = data.vocabulary;
  vocabulary.baskets = false;
  vocabulary.schema.add({"job", Attribute::Kind::open, {"spy", "cook"}});
  vocabulary.schema.add({"age", Attribute::Kind::closed, {"<65", "65+"}});
  vocabulary.schema.add({"smoker"});
  vocabulary.items = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2}};
  vocabulary.binned = {1};
  const Vocabulary kept = summarize(data, 2, fb::Run()).vocabulary;
  EXPECT_THAT(kept.schema[0].values, ElementsAre("cook"));
  EXPECT_THAT(kept.schema[1].values, ElementsAre("<65", "65+"));
  EXPECT_EQ(kept.schema[1].kind, Attribute::Kind::closed);
  EXPECT_EQ(kept.schema[2].name, "smoker");
  EXPECT_THAT(kept.items, ElementsAre(Atom{1, 0}, Atom{0, 0}));
}

TEST(Summarize, RefusesWeights) {
  Dataset data = baskets_of(1, {{0}});
  data.weights = {2};
  EXPECT_THROW(summarize(data, 1, fb::Run()), InputError);
}

TEST(Threshold, IsExact) {
  for (const char* text : {"7%", "0.07", "7/100", "7e-2", "6.01%"})
    EXPECT_EQ(least_count(parse_share(text, "support"), 100), 7) << text;
  EXPECT_EQ(least_count(parse_share("0", "support"), 100), 1);
  for (const char* text : {"5", "1", "101%", "-0.1", "0,07", "", "nan"})
    EXPECT_THROW(parse_share(text, "support"), InputError) << text;
}

}  // namespace
}  // namespace fb::testing
