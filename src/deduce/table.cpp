#include "deduce/table.h"

#include <algorithm>
#include <cstddef>

namespace fb {
namespace {

// Subtracts, for each item from `first_stride` on, the entries with the item from those without.
inline void subtract_halves(std::int64_t* table, std::size_t size, std::size_t first_stride) {
  for (std::size_t stride = first_stride; stride < size; stride *= 2) {
    for (std::size_t block = 0; block < size; block += 2 * stride) {
      std::int64_t* __restrict without = table + block;
      const std::int64_t* __restrict with = without + stride;
      for (std::size_t i = 0; i < stride; ++i) without[i] = wrapping_difference(without[i], with[i]);
    }
  }
}

// With a size that is known when compiling, the loops above unroll.
template <std::size_t Size>
void invert_blocks(std::span<std::int64_t> table) {
  for (std::size_t block = 0; block < table.size(); block += Size) subtract_halves(&table[block], Size, 1);
  subtract_halves(table.data(), table.size(), Size);
}

}  // namespace

void counts_to_cells(std::span<std::int64_t> table) {
  if (table.size() >= 8) return invert_blocks<8>(table);
  subtract_halves(table.data(), table.size(), 1);
}

CountRange range_of_cells(std::span<const std::int64_t> cells, std::int64_t count) {
  std::int64_t least_even = INT64_MAX;
  std::int64_t least_odd = INT64_MAX;
  const std::size_t all = cells.size() - 1;
  for (std::size_t present = 0; present < cells.size(); present += 2) {
    const auto odd = static_cast<std::size_t>(__builtin_parityll(all ^ present));
    least_even = std::min(least_even, cells[present + odd]);
    least_odd = std::min(least_odd, cells[present + 1 - odd]);
  }
  return {wrapping_difference(count, least_even), wrapping_difference(least_odd, -count)};
}

CountRange deduce_range(std::span<std::int64_t> counts) {
  counts.back() = 0;
  counts_to_cells(counts);
  return range_of_cells(counts, 0);
}

}  // namespace fb
