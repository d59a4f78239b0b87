#include "kernels/lists.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <utility>
#include <vector>

#include "every_target.h"

namespace fb {
namespace {

TEST(Lists, BatchesHoldEveryEntryInOrder) {
  std::mt19937 random(1);
  std::vector<std::uint32_t> entries;
  std::vector<std::uint32_t> starts;
  for (int list = 0; list < 400; ++list) {
    starts.push_back(static_cast<std::uint32_t>(entries.size()));
    for (auto left = random() % (list % 50 == 0 ? 3000 : 35); left > 0; --left)
      entries.push_back(static_cast<std::uint32_t>(random() % 1000));
    entries.push_back(kEndOfList);
  }
  entries.resize(entries.size() + kListSlack);
  std::ranges::shuffle(starts, random);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
  for (std::uint32_t list = 0; list < starts.size(); ++list) {
    for (std::size_t i = starts[list]; entries[i] != kEndOfList; ++i) expected.emplace_back(list, entries[i]);
  }
  testing::on_every_target([&] {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> found;
    for (ListBatch batch; batch.next_list < starts.size();) {
      unpack_lists(entries.data(), starts, batch);
      for (std::size_t i = 0; i < batch.size; ++i) found.emplace_back(batch.lists[i], batch.entries[i]);
    }
    EXPECT_EQ(found, expected);
  });
}

}  // namespace
}  // namespace fb
