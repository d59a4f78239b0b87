#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/run.h"
#include "model/dataset.h"

namespace fb {

// A frequent item's place in a Ranking. The miners work on ranks alone.
using Rank = std::uint32_t;
inline constexpr Rank kNoRank = UINT32_MAX;

// The frequent items, rarest first, and by name where counts tie. So the order depends on nothing but names
// and counts, and a summary gives the same one as its data.
struct Ranking {
  std::uint64_t rows = 0;
  std::uint64_t min_count = 1;
  // By rank.
  std::vector<Item> items;
  std::vector<std::uint64_t> counts;
  // By item; kNoRank if it is not frequent.
  std::vector<Rank> ranks;

  [[nodiscard]] Rank size() const { return static_cast<Rank>(items.size()); }
};

// By item. Refuses data that the miners cannot take: weighted, or past 32-bit positions.
std::vector<std::uint64_t> count_items(const Dataset& data, const Run& run);

Ranking rank_items(const Vocabulary& vocabulary, std::span<const std::uint64_t> counts, std::uint64_t rows,
                   std::uint64_t min_count);

// Whether `a` comes before `b` by attribute name, then by value name.
bool named_before(const Vocabulary& vocabulary, Item a, Item b);
void sort_by_name(std::vector<Item>& items, const Vocabulary& vocabulary);

}  // namespace fb
