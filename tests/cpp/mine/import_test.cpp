#include "mine/import.h"

#include <gtest/gtest.h>

#include "base/errors.h"
#include "io/summary_file.h"
#include "mine/summarize.h"
#include "small_data.h"

namespace fb::testing {
namespace {

using Kind = freqbound::ListingOptions::Kind;

// Each count is widened by `blur` both ways.
Listing listing_of(const Counts& sets, std::size_t items, std::uint64_t rows, std::uint64_t min_count,
                   std::uint64_t blur = 0) {
  Listing listing{"sets.txt", rows, min_count, {}, {}, {}, {}};
  std::vector<Set> lines;
  for (const auto& [set, count] : sets) {
    lines.push_back(set);
    listing.lower.push_back(std::max(count - std::min(count, blur), min_count));
    listing.upper.push_back(std::min(count + blur, rows));
    listing.lines.push_back(lines.size());
  }
  listing.sets = baskets_of(items, lines);
  return listing;
}

// Only items that are in some set are in a listing's vocabulary, so all of these are frequent.
Dataset all_frequent(std::mt19937& random, std::size_t items, std::uint64_t min_count) {
  Dataset data = random_baskets(random, random() % 150, items, items);
  for (std::uint64_t copy = 0; copy < min_count * items; ++copy) {
    data.entries.push_back(static_cast<Item>(copy % items));
    data.row_starts.push_back(data.entries.size());
  }
  return data;
}

Counts closed_among(const Counts& frequent) {
  Counts closed = frequent;
  for (const auto& [set, count] : frequent) {
    for (const Item item : set) {
      Set subset = set;
      std::erase(subset, item);
      if (!subset.empty() && frequent.at(subset) == count) closed.erase(subset);
    }
  }
  return closed;
}

TEST(Import, AFrequentOrClosedListingGivesTheSummaryOfItsData) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const std::uint64_t min_count = 1 + random() % 9;
    const Dataset data = all_frequent(random, 9, min_count);
    const std::string expected = encode_summary(summarize(data, min_count, fb::Run()));
    const Counts frequent = frequent_sets(data, min_count);
    const Listing all = listing_of(frequent, 9, data.rows(), min_count);
    ASSERT_EQ(encode_summary(summarize_listing(all, fb::Run())), expected);
    Listing closed = listing_of(closed_among(frequent), 9, data.rows(), min_count);
    closed.kind = Kind::closed;
    ASSERT_EQ(encode_summary(summarize_listing(closed, fb::Run())), expected);
    if (closed.lines.size() == all.lines.size()) continue;
    closed.kind.reset();
    ASSERT_THROW(summarize_listing(closed, fb::Run()), InputError);
  }
}

TEST(Import, RoundedSupportsGiveRangesThatHoldEveryTrueCount) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const std::uint64_t min_count = 1 + random() % 9;
    const Dataset data = all_frequent(random, 8, min_count);
    const Counts frequent = frequent_sets(data, min_count);
    Listing listing = listing_of(closed_among(frequent), 8, data.rows(), min_count, 2);
    listing.kind = Kind::closed;
    Summary summary = decode_summary(encode_summary(summarize_listing(listing, fb::Run())), "x");
    ASSERT_EQ(summary.kind, Summary::Kind::rounded);
    const Counts lower = stored_sets(summary);
    summary.sets.count = summary.count_upper;
    const Counts upper = stored_sets(summary);
    ASSERT_EQ(lower.size(), frequent.size());
    for (const auto& [set, count] : frequent) {
      ASSERT_TRUE(lower.at(set) <= count && count <= upper.at(set));
      ASSERT_LE(upper.at(set) - lower.at(set), 4);
    }
  }
}

TEST(Import, RefusesCountsThatNoDataHas) {
  const auto import = [](const Counts& sets, std::size_t items) {
    return summarize_listing(listing_of(sets, items, 10, 2), fb::Run());
  };
  EXPECT_THROW(import({{{0}, 4}, {{1}, 5}, {{0, 1}, 5}}, 2), InconsistentError);
  EXPECT_THROW(import({{{0}, 8}, {{1}, 8}, {{0, 1}, 5}}, 2), InconsistentError);
  // The pair, and then the triple, must be frequent but is missing.
  EXPECT_THROW(import({{{0}, 6}, {{1}, 6}}, 2), InconsistentError);
  EXPECT_THROW(import({{{0}, 4}, {{1}, 4}, {{2}, 4}, {{0, 1}, 4}, {{0, 2}, 4}, {{1, 2}, 4}}, 3),
               InconsistentError);
}

}  // namespace
}  // namespace fb::testing
