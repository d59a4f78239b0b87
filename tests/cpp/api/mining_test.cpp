#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "freqbound/levels.h"
#include "freqbound/listing.h"
#include "freqbound/rules.h"
#include "freqbound/types/errors.h"

namespace freqbound {
namespace {

using ::testing::ElementsAre;

std::string user_file(const std::string& name) { return FREQBOUND_SOURCE_DIR "/tests/cases/users/" + name; }

Data padded_baskets() { return Data::read(user_file("threshold-padded-baskets/baskets.csv")); }

TEST(Mining, HandsOverItemsetsAsFlatArrays) {
  const Itemsets found = mine(padded_baskets(), {.top = 4});
  EXPECT_EQ(found.rows, 100);
  EXPECT_EQ(found.min_count, 7);
  EXPECT_THAT(found.names.plain, ElementsAre("bread", "milk", "scone", "tea"));
  EXPECT_THAT(found.sets.items, ElementsAre(0, 1, 3, 2, 2, 3));
  EXPECT_THAT(found.sets.offsets, ElementsAre(0, 1, 2, 3, 4, 6));
  EXPECT_THAT(found.counts, ElementsAre(45, 43, 10, 7, 7));
}

TEST(Mining, HandsOverRulesAsFlatArrays) {
  const Rules rules = mine_rules(padded_baskets(), {.threshold = {.min_support = "7%"}},
                                 {.min_confidence = "70%", .consequents = {"tea"}});
  EXPECT_THAT(rules.antecedents.items, ElementsAre(2));
  EXPECT_THAT(rules.consequents.items, ElementsAre(3));
  EXPECT_THAT(rules.consequent_counts, ElementsAre(10));
  EXPECT_THAT(rules.lift, ElementsAre(10));
  EXPECT_TRUE(std::isinf(rules.conviction.at(0)));
}

TEST(Mining, ASummarySurvivesAsBytes) {
  const Summary summary = Summary::from_bytes(summarize(padded_baskets(), {.min_count = 7}).to_bytes());
  EXPECT_EQ(summary.kind(), Summary::Kind::non_derivable);
  EXPECT_EQ(summary.itemsets(), 5);
  EXPECT_THAT(summary.items(), ElementsAre("scone", "tea", "milk", "bread"));
  EXPECT_EQ(count_itemsets(summary, {}, Target::closed), "4");
  EXPECT_EQ(mine_levels(summary, {}).at(1).candidates, 6);
  EXPECT_THROW(mine(summary, {.max_results = 4}), StoppedError);
}

TEST(Mining, AListingIsExactOnlyWhereOneCountFitsEachSupport) {
  const std::string path = user_file("saved-summary-only/frequent_itemsets.csv");
  EXPECT_TRUE(is_listing_file(path));
  EXPECT_FALSE(is_listing_file(user_file("two-wholesale-orders/baskets.csv")));
  EXPECT_EQ(import_listing(path, {.rows = 20, .min_count = 4}).kind(), Summary::Kind::non_derivable);
  EXPECT_EQ(import_listing(path, {.rows = 2000, .min_count = 400}).kind(), Summary::Kind::rounded);
}

}  // namespace
}  // namespace freqbound
