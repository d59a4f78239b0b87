// Included by every_target.cpp, once for each SIMD target.
#include <algorithm>
#include <limits>

#include <hwy/highway.h>

#include "kernels/cell_sums.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
template <class Value>
using CellTag = hn::CappedTag<Value, kCellPadding>;
using Words = CellTag<std::uint64_t>;
constexpr std::size_t kCellLanes = hn::MaxLanes(Words());
constexpr unsigned kLaneBits = hwy::FloorLog2(kCellLanes);

template <bool kIntoFirst, class Vector>
HWY_INLINE Vector sum_lanes(Vector v) {
  const hn::DFromV<Vector> d;
  const auto lane = hn::Iota(Words(), 0);
#pragma GCC unroll 3
  for (std::size_t bit = 1; bit < kCellLanes; bit *= 2) {
    const auto flag = hn::Set(Words(), bit);
    const auto partner = hn::TableLookupLanes(v, hn::IndicesFromVec(d, hn::Xor(lane, flag)));
    const auto second = hn::RebindMask(d, hn::TestBit(lane, flag));
    v = hn::MaskedAddOr(v, kIntoFirst ? hn::Not(second) : second, v, partner);
  }
  return v;
}

// Several axes in one trip through memory.
template <bool kIntoFirst, unsigned kBits, bool kLanesToo, class Value>
void butterflies(Value* cells, std::size_t stride, std::size_t length, std::size_t blocks) {
  constexpr std::size_t kWays = std::size_t{1} << kBits;
  const CellTag<Value> d;
  for (; blocks > 0; --blocks, cells += kWays * stride) {
    for (std::size_t i = 0; i < length; i += kCellLanes) {
      hn::Vec<CellTag<Value>> v[kWays];
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kWays; ++k) {
        v[k] = hn::LoadU(d, cells + i + k * stride);
        if constexpr (kLanesToo) v[k] = sum_lanes<kIntoFirst>(v[k]);
      }
#pragma GCC unroll 3
      for (std::size_t bit = 1; bit < kWays; bit *= 2) {
#pragma GCC unroll 8
        for (std::size_t k = 0; k < kWays; ++k) {
          if (((k & bit) == 0) == kIntoFirst) v[k] = hn::Add(v[k], v[k ^ bit]);
        }
      }
#pragma GCC unroll 8
      for (std::size_t k = 0; k < kWays; ++k) hn::StoreU(v[k], d, cells + i + k * stride);
    }
  }
}

template <bool kLanesToo, class Value>
void sum_bits(Value* cells, std::size_t stride, unsigned bits, std::size_t length, std::size_t blocks,
              Summing way) {
  static constexpr decltype(&butterflies<true, 0, kLanesToo, Value>) kVariants[2][4] = {
      {butterflies<true, 0, kLanesToo>, butterflies<true, 1, kLanesToo>, butterflies<true, 2, kLanesToo>,
       butterflies<true, 3, kLanesToo>},
      {butterflies<false, 0, kLanesToo>, butterflies<false, 1, kLanesToo>, butterflies<false, 2, kLanesToo>,
       butterflies<false, 3, kLanesToo>}};
  kVariants[way == Summing::into_first ? 0 : 1][bits](cells, stride, length, blocks);
}

template <class Value>
void sum_high_bits(Value* cells, std::size_t stride, unsigned bits, std::size_t length, Summing way) {
  sum_bits<false>(cells, stride, bits, length, 1, way);
}

template <class Value>
void sum_low_bits(Value* cells, std::size_t count, unsigned bits, Summing way) {
  // So many cells stay in the first-level cache.
  constexpr std::size_t kBlock = 4096;
  const auto sum_between = [&](Value* first, std::size_t size, unsigned low, unsigned high) {
    for (; low < high; low += 3) {
      const unsigned group = std::min(3U, high - low);
      sum_bits<false>(first, std::size_t{1} << low, group, std::size_t{1} << low, size >> (low + group), way);
    }
  };
  const unsigned near = std::min<unsigned>(bits, hwy::FloorLog2(kBlock));
  const unsigned nearest = std::min(near, kLaneBits + 3);
  for (std::size_t first = 0; first < count; first += kBlock) {
    const std::size_t size = std::min(kBlock, count - first);
    sum_bits<true>(cells + first, kCellLanes, nearest - kLaneBits, kCellLanes, size >> nearest, way);
    sum_between(cells + first, size, nearest, near);
  }
  sum_between(cells, count, near, bits);
}

template <class Value>
void sum_axis(Value* cells, std::size_t stride, std::size_t size, std::size_t length, std::size_t blocks,
              Summing way) {
  const CellTag<Value> d;
  for (; blocks > 0; --blocks, cells += size * stride) {
    for (std::size_t k = 1; k < size; ++k) {
      Value* to = cells + (way == Summing::into_first ? 0 : k * stride);
      const Value* from = cells + (way == Summing::into_first ? k * stride : 0);
      std::size_t i = 0;
      for (; i + kCellLanes <= length; i += kCellLanes)
        hn::StoreU(hn::Add(hn::LoadU(d, to + i), hn::LoadU(d, from + i)), d, to + i);
      for (; i < length; ++i) to[i] += from[i];
    }
  }
}

template <class D>
HWY_INLINE hn::Mask<D> members(D d, const std::uint64_t* set, std::size_t first) {
  const auto lane_bits = hn::Shl(hn::Set(Words(), 1), hn::Iota(Words(), 0));
  return hn::RebindMask(d, hn::TestBit(hn::Set(Words(), set[first / 64] >> (first % 64)), lane_bits));
}

template <class Value>
void add_where(Value* cells, std::size_t count, const std::uint64_t* set, Value amount) {
  const CellTag<Value> d;
  for (std::size_t i = 0; i < count; i += kCellLanes) {
    const auto added = hn::IfThenElseZero(members(d, set, i), hn::Set(d, amount));
    hn::StoreU(hn::Add(hn::LoadU(d, cells + i), added), d, cells + i);
  }
}

template <class Value>
void keep_where(Value* cells, std::size_t count, const std::uint64_t* set) {
  const CellTag<Value> d;
  for (std::size_t i = 0; i < count; i += kCellLanes)
    hn::StoreU(hn::IfThenElseZero(members(d, set, i), hn::LoadU(d, cells + i)), d, cells + i);
}

template <class Value>
Value sum_where(const Value* cells, std::size_t count, const std::uint64_t* set) {
  const CellTag<Value> d;
  auto sum = hn::Zero(d);
  for (std::size_t i = 0; i < count; i += kCellLanes)
    sum = hn::Add(sum, hn::IfThenElseZero(members(d, set, i), hn::LoadU(d, cells + i)));
  return hn::ReduceSum(d, sum);
}

template <class Value>
std::pair<Value, Value> range_where(const Value* cells, std::size_t count, const std::uint64_t* set) {
  const CellTag<Value> d;
  auto least = hn::Set(d, std::numeric_limits<Value>::max());
  auto greatest = hn::Neg(least);
  for (std::size_t i = 0; i < count; i += kCellLanes) {
    const auto member = members(d, set, i);
    least = hn::MaskedMinOr(least, member, least, hn::LoadU(d, cells + i));
    greatest = hn::MaskedMaxOr(greatest, member, greatest, hn::LoadU(d, cells + i));
  }
  return {hn::ReduceMin(d, least), hn::ReduceMax(d, greatest)};
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

template <class Value>
void CellSums<Value>::sum_low_bits(Value* cells, std::size_t count, unsigned bits, Summing way) {
  HWY_EXPORT_T(table, sum_low_bits<Value>);
  HWY_DYNAMIC_DISPATCH_T(table)(cells, count, bits, way);
}

template <class Value>
void CellSums<Value>::sum_high_bits(Value* cells, std::size_t stride, unsigned bits, std::size_t length,
                                    Summing way) {
  HWY_EXPORT_T(table, sum_high_bits<Value>);
  HWY_DYNAMIC_DISPATCH_T(table)(cells, stride, bits, length, way);
}

template <class Value>
void CellSums<Value>::sum_axis(Value* cells, std::size_t stride, std::size_t size, std::size_t length,
                               std::size_t blocks, Summing way) {
  HWY_EXPORT_T(table, sum_axis<Value>);
  HWY_DYNAMIC_DISPATCH_T(table)(cells, stride, size, length, blocks, way);
}

template <class Value>
void CellSums<Value>::add_where(Value* cells, std::size_t count, const std::uint64_t* set, Value amount) {
  HWY_EXPORT_T(table, add_where<Value>);
  HWY_DYNAMIC_DISPATCH_T(table)(cells, count, set, amount);
}

template <class Value>
void CellSums<Value>::keep_where(Value* cells, std::size_t count, const std::uint64_t* set) {
  HWY_EXPORT_T(table, keep_where<Value>);
  HWY_DYNAMIC_DISPATCH_T(table)(cells, count, set);
}

template <class Value>
Value CellSums<Value>::sum_where(const Value* cells, std::size_t count, const std::uint64_t* set) {
  HWY_EXPORT_T(table, sum_where<Value>);
  return HWY_DYNAMIC_DISPATCH_T(table)(cells, count, set);
}

template <class Value>
std::pair<Value, Value> CellSums<Value>::range_where(const Value* cells, std::size_t count,
                                                     const std::uint64_t* set) {
  HWY_EXPORT_T(table, range_where<Value>);
  return HWY_DYNAMIC_DISPATCH_T(table)(cells, count, set);
}

template struct CellSums<double>;
template struct CellSums<std::int64_t>;

}  // namespace fb
#endif
