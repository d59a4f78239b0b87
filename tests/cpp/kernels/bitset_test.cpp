#include "kernels/bitset.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

#include "every_target.h"

namespace fb {
namespace {

bool has(const Word* set, std::size_t bit) { return ((set[bit / kWordBits] >> (bit % kWordBits)) & 1) != 0; }

void check_against_single_bits(std::mt19937& random) {
  const std::size_t bits = 1 + random() % 1500;
  const std::vector<std::uint32_t> sets{6, 1, 5, 2, 3, 4};
  BitMatrix matrix;
  matrix.reshape(8, bits);
  matrix.clear();
  for (std::size_t set = 0; set < 7; ++set) {
    const unsigned percent = std::array{0U, 2U, 50U, 99U, 100U}[random() % 5];
    for (std::size_t bit = 0; bit < bits; ++bit) {
      if (random() % 100 < percent) matrix.insert(set, bit);
    }
  }
  const Word* cover = matrix[0];
  const std::size_t size = intersect(cover, cover, matrix[7], matrix.words());
  std::vector<std::uint32_t> sizes(sets.size());
  intersection_sizes(cover, matrix, sets, sizes.data());
  BitMatrix closed_up;
  keep_covered(cover, size, matrix, sets, closed_up);

  bool contained = false;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const std::uint64_t shared = intersect(cover, matrix[sets[i]], matrix[7], matrix.words());
    std::size_t place = 0;
    std::size_t expected = 0;
    for (std::size_t bit = 0; bit < bits; ++bit) {
      const bool both = has(cover, bit) && has(matrix[sets[i]], bit);
      ASSERT_EQ(has(matrix[7], bit), both);
      expected += both ? 1 : 0;
      if (!has(cover, bit)) continue;
      ASSERT_EQ(has(closed_up[i], place++), both);
    }
    ASSERT_EQ(place, size);
    for (; place < closed_up.words() * kWordBits; ++place) ASSERT_FALSE(has(closed_up[i], place));
    ASSERT_EQ(shared, expected);
    ASSERT_EQ(sizes[i], expected);
    contained = contained || expected == size;
  }
  ASSERT_EQ(any_contains(cover, matrix, sets), contained);
}

TEST(Bitset, KernelsAgreeWithSingleBits) {
  testing::on_every_target([] {
    std::mt19937 random(1);
    for (int trial = 0; trial < 200; ++trial) check_against_single_bits(random);
  });
}

}  // namespace
}  // namespace fb
