// Rows of up to 64 items as one word each, with a weight. The weights add up to less than 2^32.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/bitset.h"

namespace fb {

// Arrays of rows, and of keys, need this much room past their end, which the kernels may read and write.
inline constexpr std::size_t kMaskSlack = 8;

struct MaskRows {
  Word* masks = nullptr;
  std::uint64_t* weights = nullptr;
  std::size_t size = 0;
};

// Copies the rows that have `bit`, and returns the bits that they all have.
Word select_rows(const MaskRows& from, Word bit, MaskRows& to);

// counts[b] = the weight of the rows with bit b, at least for the bits of `wanted`. There are 64 counts.
void tally_bits(const MaskRows& rows, Word wanted, std::uint32_t* counts);

inline constexpr int kMaxTabledBits = 11;

// How many subsets of `bits`, the empty one too, are in rows of at least `least` weight, which is not 0.
// It sums over supersets in a table of all the subsets, so there may be at most kMaxTabledBits.
std::uint64_t count_heavy_subsets(const MaskRows& rows, Word bits, std::uint32_t least);

// For each of `size` masks, closes up the bits at `places` and adds them to a wider mask from bit `shift` on:
// to `low`, and what overflows to `high`.
void append_bits(const Word* masks, std::size_t size, Word places, unsigned shift, Word* low, Word* high);

// Sorts distinct keys below 2^63 into `sorted`. Short lists, which are the rule, take no branch on a key.
void sort_keys(const std::uint64_t* keys, std::size_t size, std::uint64_t* sorted);

}  // namespace fb
