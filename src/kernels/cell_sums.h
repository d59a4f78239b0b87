// The zeta transform and its transpose on a grid of cells, an axis at a time, and sums over sets of cells.
// Value is double or std::int64_t; in integers the caller sees to it that nothing overflows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace fb {

// Along one axis: the first slot gets the sum of all, or is added to each of the others.
enum class Summing : std::uint8_t { into_first, from_first };

// Every length below but those of sum_axis is a multiple of this.
inline constexpr std::size_t kCellPadding = 8;

template <class Value>
struct CellSums {
  // Along the lowest `bits` axes, 3 or more, which have two values each.
  static void sum_low_bits(Value* cells, std::size_t count, unsigned bits, Summing way);
  // Along 1 to 3 such axes, the first of which has this stride, for `length` neighbouring cells.
  static void sum_high_bits(Value* cells, std::size_t stride, unsigned bits, std::size_t length, Summing way);
  // The same along one axis with `size` values, in each of `blocks` runs of stride * size cells.
  static void sum_axis(Value* cells, std::size_t stride, std::size_t size, std::size_t length,
                       std::size_t blocks, Summing way);

  // `set` has a bit for each cell.
  static void add_where(Value* cells, std::size_t count, const std::uint64_t* set, Value amount);
  static void keep_where(Value* cells, std::size_t count, const std::uint64_t* set);
  static Value sum_where(const Value* cells, std::size_t count, const std::uint64_t* set);
  // The least and the greatest; the wrong way round if the set is empty.
  static std::pair<Value, Value> range_where(const Value* cells, std::size_t count, const std::uint64_t* set);
};

}  // namespace fb
