// Rows in parts must give what the same rows give in memory.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>

#include "io/summary_file.h"
#include "mine/itemsets.h"
#include "mine/parts/disk_rows.h"
#include "mine/parts/driver.h"
#include "mine/parts/worker.h"
#include "mine/summarize.h"
#include "model/packed_rows.h"
#include "small_data.h"

namespace fb::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Some rows come many times, and sorted rows make the parts as unlike as they can be.
Dataset awkward_baskets(std::mt19937& random, std::size_t items) {
  const Dataset drawn = random_baskets(random, 1 + random() % (random() % 3 == 0 ? 900 : 40), items, 9);
  std::vector<Set> rows;
  for (std::size_t r = 0; r < drawn.rows(); ++r)
    rows.insert(rows.end(), random() % 8 == 0 ? 1 + random() % 40 : 1,
                {drawn.row(r).begin(), drawn.row(r).end()});
  random() % 2 == 0 ? static_cast<void>(std::ranges::sort(rows))
                    : static_cast<void>(std::ranges::shuffle(rows, random));
  return baskets_of(items, rows);
}

std::unique_ptr<SpilledRows> spill(Dataset data, std::uint64_t memory) {
  auto rows = std::make_unique<SpilledRows>(memory, on_threads(1));
  std::vector<Item> items(data.vocabulary.items.size());
  std::ranges::iota(items, 0);
  rows->take(data.entries, data.row_starts, items.size());
  rows->number(items, items.size());
  return rows;
}

// Each part knows only its own items, and numbers them in its own way.
Dataset part_of(const Dataset& data, std::size_t first, std::size_t end) {
  Dataset part = baskets_of(0, {});
  for (std::size_t r = first; r < end; ++r) {
    for (const Item item : data.row(r)) {
      const std::string& name = data.vocabulary.schema[item].name;
      if (!part.vocabulary.schema.find(name))
        part.vocabulary.items.push_back({part.vocabulary.schema.add({name})});
      part.entries.push_back(part.vocabulary.schema.find(name).value_or(0));
    }
    part.row_starts.push_back(part.entries.size());
  }
  return part;
}

struct Cluster {
  Cluster(const Dataset& data, std::mt19937& random) : workers(1 + random() % 5) {
    std::vector<PartEncoder> encoders(workers.size());
    for (std::size_t first = 0; first < data.rows();) {
      const std::size_t end = std::min(data.rows(), first + random() % (data.rows() / 2 + 2));
      const std::size_t worker = random() % workers.size();
      workers[worker].push_back(encoders[worker].encode(part_of(data, first, end), on_threads(1)));
      first = end;
    }
    for (const PartEncoder& encoder : encoders)
      reports.push_back(encoder.report(random() % 4 == 0 ? 0 : 100));
  }

  std::vector<std::string> ask(const std::string& request, unsigned shards) {
    ++passes;
    shuffles += shards != 0 ? 1 : 0;
    std::vector<std::string> replies;
    // Fewer than the shards, as when two shards hash to one task.
    std::array adders{Responder(request), Responder(request)};
    for (const std::vector<std::string>& parts : workers) {
      Responder responder(request);
      for (const std::string& part : parts) responder.count(part, on_threads(1));
      if (shards == 0) replies.push_back(responder.reply(0));
      for (std::size_t shard = 0; shard < shards; ++shard) adders.at(shard % 2).add(responder.reply(shard));
    }
    return shards == 0 ? replies : std::vector{adders[0].total(), adders[1].total()};
  }

  Summary summarize(std::uint64_t min_count, std::uint64_t max_counts = Driver::kMaxCountsToDriver) {
    const Driver driver(reports, std::bind_front(&Cluster::ask, this), workers.size(), max_counts);
    const MiningSource source(driver.open(baskets_of(0, {}).vocabulary, driver.report().seal.rows, min_count),
                              SIZE_MAX);
    return source.summarize(source.rank(min_count, {}), fb::Run());
  }

  std::vector<std::vector<std::string>> workers;
  std::vector<std::string> reports;
  int passes = 0;
  int shuffles = 0;
};

TEST(PackedRows, ComeBackAtEveryWidth) {
  std::mt19937 random(1);
  for (const Item step : {1U, 23U, 24U, 5957U, 5958U}) {
    Dataset data = awkward_baskets(random, 12);
    std::map<Set, std::int64_t> balance;
    for (std::size_t r = 0; r < data.rows(); ++r) ++balance[{data.row(r).begin(), data.row(r).end()}];
    std::vector<Item> numbers(11 * step + 1);
    for (Item& item : data.entries) numbers[item * step] = item, item *= step;
    Dataset block;
    unpack_rows(pack_rows(data.entries.data(), data.row_starts, numbers.size()), numbers, 0, block,
                [&](std::uint64_t copies) {
                  for (std::size_t r = 0; r < block.rows(); ++r)
                    balance[{block.row(r).begin(), block.row(r).end()}] -= static_cast<std::int64_t>(copies);
                });
    EXPECT_THAT(balance, ::testing::Each(::testing::Pair(::testing::_, 0))) << step;
  }
}

TEST(PackedRows, MergeRepeats) {
  const Dataset data = baskets_of(3, std::vector<Set>(10'000, {0, 2}));
  EXPECT_LT(pack_rows(data.entries.data(), data.row_starts, 3).size(), 20);
}

TEST(RowsOnDisk, GiveTheSummaryOfRowsInMemory) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const Dataset data = awkward_baskets(random, 1 + random() % (trial % 4 == 0 ? 60 : 14));
    const std::uint64_t min_count = 1 + random() % (trial % 2 == 0 ? 3 : data.rows() / 3 + 1);
    // The least memory holds the pairs of one item at a time.
    const auto rows = spill(data, std::array{1U, 30'000U, 10'000'000U}[random() % 3]);
    const MiningSource source(rows_on_disk(*rows, data.vocabulary), SIZE_MAX);
    ASSERT_EQ(encode_summary(source.summarize(source.rank(min_count, {}), on_threads(1 + trial % 3))),
              encode_summary(summarize(data, min_count, fb::Run())))
        << trial;
  }
}

TEST(RowsOnDisk, GiveTheSameItemsetsInTheSameOrder) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const std::size_t items = 2 + random() % 10;
    const Dataset data = awkward_baskets(random, items);
    const auto target = static_cast<Target>(trial % 6);
    ItemFilter filter;
    if (random() % 2 == 0) filter.max_size = 1 + random() % 4;
    if (random() % 3 == 0) filter.required.push_back(random() % items);
    if (random() % 3 == 0) filter.excluded.push_back(random() % items);
    const std::uint64_t min_count = 1 + random() % (data.rows() / 4 + 1);
    const auto list = [&](const MiningSource& source) {
      std::vector<std::pair<Set, std::uint64_t>> found;
      const auto take = [&](std::span<const Rank> set, std::uint64_t count) {
        std::ranges::sort(found.emplace_back(Set(set.begin(), set.end()), count).first);
      };
      const std::uint64_t threshold = trial % 5 == 0 && target != Target::maximal
                                          ? threshold_for_top(source, target, filter, 20, fb::Run())
                                          : min_count;
      ItemsetSearch(source, target, threshold, filter).run(to_callback(take), std::nullopt, fb::Run());
      return found;
    };
    const auto rows = spill(data, 50'000);
    ASSERT_EQ(list({rows_on_disk(*rows, data.vocabulary), filter.max_size}), list({data, fb::Run()}))
        << trial;
  }
}

TEST(Cluster, GivesTheSummaryOfOneMachine) {
  std::mt19937 random(4);
  int shuffles = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const Dataset data = awkward_baskets(random, 1 + random() % (trial % 4 == 0 ? 40 : 14));
    const std::uint64_t min_count = 1 + random() % (trial % 2 == 0 ? 3 : data.rows() / 3 + 1);
    Cluster cluster(data, random);
    ASSERT_EQ(encode_summary(cluster.summarize(min_count, trial % 3 == 0 ? 1 + random() % 50 : 1'000'000)),
              encode_summary(summarize(data, min_count, fb::Run())))
        << trial;
    shuffles += cluster.shuffles;
  }
  EXPECT_GT(shuffles, 20);
}

TEST(Cluster, CountsManyLevelsInOnePass) {
  std::vector<Set> rows(256);
  for (Item bits = 0; bits < rows.size(); ++bits) {
    for (Item item = 0; item < 8; ++item) {
      if ((bits >> item & 1) != 0) rows[bits].push_back(item);
    }
  }
  std::mt19937 random(5);
  Cluster cluster(baskets_of(8, rows), random);
  EXPECT_EQ(cluster.summarize(1).sets.itemsets(), 255);
  // One may be for the items.
  EXPECT_LE(cluster.passes, 2);
}

TEST(Cluster, NoticesRowsThatChange) {
  std::mt19937 random(6);
  Cluster cluster(baskets_of(4, {{0, 1}, {2, 3}}), random);
  cluster.workers = Cluster(baskets_of(4, {{0, 2}, {1, 3}}), random).workers;
  EXPECT_THAT([&] { cluster.summarize(1); }, ThrowsMessage<InputError>(HasSubstr("rows changed")));
}

}  // namespace
}  // namespace fb::testing
