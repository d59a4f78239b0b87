#include "io/summary_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <xxhash.h>

#include "base/binary.h"
#include "mine/summarize.h"
#include "small_data.h"

namespace fb::testing {
namespace {

using ::testing::HasSubstr;

std::string sample_bytes() {
  std::mt19937 random(3);
  return encode_summary(summarize(random_baskets(random, 60, 7, 7), 2, fb::Run()));
}

std::string refusal(std::string_view bytes) {
  try {
    decode_summary(bytes, "x.fqb");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// With `extra` after the last section, and the size and checksum put right.
std::string resealed(const std::string& bytes, std::string_view extra = {}) {
  BinaryWriter file{bytes.substr(0, 12)};
  file.fixed(bytes.size() + extra.size(), 8);
  file.bytes.append(bytes, 20, bytes.size() - 28).append(extra);
  file.fixed(XXH3_64bits(file.bytes.data(), file.bytes.size()), 8);
  return file.bytes;
}

TEST(SummaryFile, ReadsBackWhatWasWritten) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const Summary summary =
        summarize(random_baskets(random, random() % 400, 12, 9), 1 + random() % 9, fb::Run());
    const Summary again = decode_summary(encode_summary(summary), "x.fqb");
    ASSERT_EQ(stored_sets(again), stored_sets(summary));
    ASSERT_EQ(again.sets.first_child, summary.sets.first_child);
    ASSERT_EQ(encode_summary(again), encode_summary(summary));
  }
}

TEST(SummaryFile, RefusesEveryTruncationAndEveryChangedByte) {
  const std::string bytes = sample_bytes();
  for (std::size_t i = 1; i < bytes.size(); ++i) {
    ASSERT_THAT(refusal(bytes.substr(0, i)), HasSubstr("x.fqb is truncated"));
    std::string changed = bytes;
    changed[i] ^= 0x10;
    ASSERT_THAT(refusal(changed), ::testing::ContainsRegex("x.fqb is .*(damaged|truncated)"));
  }
  EXPECT_THAT(refusal(bytes + "\n"), HasSubstr("damaged"));
  EXPECT_THAT(refusal("bread,milk\n"), HasSubstr("not a freqbound summary"));
}

TEST(SummaryFile, RefusesWhatIsNewerUnlessItIsOptional) {
  std::string version = sample_bytes();
  version[8] = 2;
  EXPECT_THAT(refusal(resealed(version)), HasSubstr("newer freqbound (format version 2)"));
  std::string kind = sample_bytes();
  kind[22] = 99;
  EXPECT_THAT(refusal(resealed(kind)), HasSubstr("newer"));
  EXPECT_THAT(refusal(resealed(sample_bytes(), "\x64\x01?")), HasSubstr("newer"));
  EXPECT_EQ(refusal(resealed(sample_bytes(), "\x65\x01?")), "accepted");
}

TEST(SummaryFile, WhatPassesTheChecksumIsRefusedOrSound) {
  const std::string bytes = sample_bytes();
  std::mt19937 random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string changed = bytes;
    for (std::size_t left = 1 + random() % 2; left > 0; --left)
      changed[20 + random() % (bytes.size() - 28)] = static_cast<char>(random() % (trial % 2 == 0 ? 8 : 256));
    changed = resealed(changed);
    if (refusal(changed) != "accepted") continue;
    const ItemsetTree tree = decode_summary(changed, "x.fqb").sets;
    std::vector<Set> sets(tree.count.size());
    for (std::size_t parent = 0; parent < sets.size(); ++parent) {
      for (std::size_t node = tree.first_child[parent]; node < tree.first_child[parent + 1]; ++node) {
        sets[node] = sets[parent];
        sets[node].push_back(tree.last_item[node]);
        for (const Item item : sets[node]) {
          Set subset = sets[node];
          std::erase(subset, item);
          const auto found = tree.find(subset);
          ASSERT_TRUE(found && tree.count[*found] >= tree.count[node]);
        }
      }
    }
  }
}

}  // namespace
}  // namespace fb::testing
