#include "kernels/masks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <vector>

#include "every_target.h"

namespace fb {
namespace {

struct Rows {
  // What lies past the end must not matter.
  explicit Rows(std::size_t size)
      : masks(size + kMaskSlack, ~Word{0}), weights(masks), view{masks.data(), weights.data(), size} {}

  [[nodiscard]] std::uint64_t weight_with(Word bits) const {
    std::uint64_t weight = 0;
    for (std::size_t row = 0; row < view.size; ++row)
      weight += (masks[row] & bits) == bits ? weights[row] : 0;
    return weight;
  }

  std::vector<Word> masks;
  std::vector<std::uint64_t> weights;
  MaskRows view;
};

void check_against_plain_loops(std::mt19937_64& random) {
  Rows rows(random() % 40);
  for (std::size_t row = 0; row < rows.view.size; ++row) {
    rows.masks[row] = random() | random();  // NOLINT(misc-redundant-expression): two draws
    rows.weights[row] = 1 + random() % 100'000'000;
  }
  const Word bit = Word{1} << (random() % kWordBits);
  Rows kept(rows.view.size);
  const Word common = select_rows(rows.view, bit, kept.view);
  const Word wanted = random() & random();  // NOLINT(misc-redundant-expression): two draws
  std::array<std::uint32_t, kWordBits> counts{};
  tally_bits(kept.view, wanted, counts.data());
  for (std::size_t b = 0; b < kWordBits; ++b) {
    const std::uint64_t weight = rows.weight_with(bit | Word{1} << b);
    ASSERT_EQ(((common >> b) & 1) != 0, weight == rows.weight_with(bit));
    ASSERT_TRUE(((wanted >> b) & 1) == 0 || counts.at(b) == weight);
  }

  Word bits = 0;
  for (std::size_t left = random() % (kMaxTabledBits + 1); left > 0; --left)
    bits |= Word{1} << (random() % kWordBits);
  const auto least = static_cast<std::uint32_t>(1 + rows.weight_with(0) / (1 + random() % 9));
  std::uint64_t heavy = rows.weight_with(0) >= least ? 1 : 0;
  for (Word subset = bits; subset != 0; subset = (subset - 1) & bits)
    heavy += rows.weight_with(subset) >= least ? 1 : 0;
  ASSERT_EQ(count_heavy_subsets(rows.view, bits, least), heavy);
}

TEST(Masks, KernelsAgreeWithPlainLoops) {
  testing::on_every_target([] {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 500; ++trial) check_against_plain_loops(random);
  });
}

TEST(Masks, AppendedBitsSpillIntoTheNextWord) {
  testing::on_every_target([] {
    const Word mask = 0b1100'1010;
    Word low = 1;
    Word high = 0;
    append_bits(&mask, 1, 0b1111'0010, 62, &low, &high);
    EXPECT_EQ(low, 1 | Word{1} << 62);
    EXPECT_EQ(high, 0b110);
  });
}

TEST(Masks, KeysAreSorted) {
  testing::on_every_target([] {
    std::mt19937_64 random(2);
    for (std::size_t size = 0; size < 300; ++size) {
      std::vector<std::uint64_t> keys(size + kMaskSlack);
      for (std::uint64_t& key : keys) key = random() >> 1;
      std::vector<std::uint64_t> sorted(keys.size());
      sort_keys(keys.data(), size, sorted.data());
      keys.resize(size);
      sorted.resize(size);
      std::ranges::sort(keys);
      ASSERT_EQ(sorted, keys);
    }
  });
}

}  // namespace
}  // namespace fb
