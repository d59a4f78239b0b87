// An itemset's contingency table, and the bounds that its subsets put on its count (Calders, "Deducing bounds
// on the frequency of itemsets", 2002). Each cell is a signed sum of subset counts, and no cell is negative.
// A cell with an even number of absent items rises with the set's count, so it gives a lower bound; an odd
// one gives an upper bound.
#pragma once

#include <cstdint>
#include <span>

namespace fb {

// Both ends are included. lower > upper means that no data has these subset counts.
struct CountRange {
  std::int64_t lower = 0;
  std::int64_t upper = 0;

  [[nodiscard]] bool pinned() const { return lower == upper; }
  friend bool operator==(const CountRange&, const CountRange&) = default;
};

// Möbius inversion, in place, of 2^k entries. Before, entry m counts the rows with all the items of the bit
// mask m. After, it counts the rows with those and none of the other items.
void counts_to_cells(std::span<std::int64_t> table);

// The counts that keep every one of `cells` from going negative, if they were computed with `count` for the
// whole set. k is at least 1.
CountRange range_of_cells(std::span<const std::int64_t> cells, std::int64_t count);

// The tight bounds on the last of 2^k counts, from all the others. k is at least 1. Overwrites `counts` with
// the cells that a last count of 0 would give.
CountRange deduce_range(std::span<std::int64_t> counts);

// a - b. It wraps, so that counts which contradict each other cannot make it undefined.
inline std::int64_t wrapping_difference(std::int64_t a, std::int64_t b) {
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}

}  // namespace fb
