// Included by every_target.cpp, once for each SIMD target.
#include <algorithm>
#include <bit>

#include <hwy/highway.h>

#include "kernels/extract_bits-inl.h"
#include "kernels/masks.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<Word, kMaskSlack> kMaskWords;
constexpr hn::CappedTag<std::uint32_t, 16> kCounts;

Word select_rows(const MaskRows& from, Word bit, MaskRows& to) {
  const auto [masks, weights, size] = from;
  Word* const kept_masks = to.masks;
  std::uint64_t* const kept_weights = to.weights;
  const auto wanted = hn::Set(kMaskWords, bit);
  auto missing = hn::Zero(kMaskWords);
  std::size_t kept = 0;
  for (std::size_t row = 0; row < size; row += hn::Lanes(kMaskWords)) {
    const auto mask = hn::LoadU(kMaskWords, masks + row);
    const auto has =
        hn::And(hn::TestBit(mask, wanted), hn::FirstN(kMaskWords, std::min(size - row, kMaskSlack)));
    missing = hn::Or(missing, hn::IfThenElseZero(has, hn::Not(mask)));
    hn::StoreU(hn::Compress(mask, has), kMaskWords, kept_masks + kept);
    hn::StoreU(hn::Compress(hn::LoadU(kMaskWords, weights + row), has), kMaskWords, kept_weights + kept);
    kept += hn::CountTrue(kMaskWords, has);
  }
  to.size = kept;
  HWY_ALIGN Word lanes[kMaskSlack] = {};
  hn::Store(missing, kMaskWords, lanes);
  Word any = 0;
  for (const Word lane : lanes) any |= lane;
  return ~any;
}

// One lane for each bit, and two vectors of them at a time.
void tally_bits(const MaskRows& rows, Word wanted, std::uint32_t* counts) {
  const auto lanes = static_cast<unsigned>(hn::Lanes(kCounts));
  const auto lane_bits = hn::Shl(hn::Set(kCounts, 1), hn::Iota(kCounts, 0));
  while (wanted != 0) {
    const unsigned first = static_cast<unsigned>(std::countr_zero(wanted)) & ~(2 * lanes - 1);
    wanted &= ~(((Word{1} << (2 * lanes)) - 1) << first);
    const auto low_bits = hn::ShiftLeftSame(lane_bits, static_cast<int>(first % 32));
    const auto high_bits = hn::ShiftLeftSame(low_bits, static_cast<int>(lanes));
    static_assert(std::endian::native == std::endian::little);
    const auto* halves =
        reinterpret_cast<const unsigned char*>(rows.masks) + first / 32 * sizeof(std::uint32_t);
    auto low = hn::Zero(kCounts);
    auto high = low;
    for (std::size_t row = 0; row < rows.size; ++row) {
      std::uint32_t half = 0;
      hwy::CopyBytes<sizeof half>(halves + row * sizeof(Word), &half);
      const auto mask = hn::Set(kCounts, half);
      const auto weight = hn::Set(kCounts, static_cast<std::uint32_t>(rows.weights[row]));
      low = hn::MaskedAddOr(low, hn::TestBit(mask, low_bits), low, weight);
      high = hn::MaskedAddOr(high, hn::TestBit(mask, high_bits), high, weight);
    }
    hn::StoreU(low, kCounts, counts + first);
    hn::StoreU(high, kCounts, counts + first + lanes);
  }
}

// A row is added to all its subsets within one vector, so only whole vectors are left to sum.
std::uint64_t count_heavy_subsets(const MaskRows& rows, Word bits, std::uint32_t least) {
  const std::size_t lanes = hn::Lanes(kCounts);
  const std::size_t size = std::max(lanes, std::size_t{1} << hwy::PopCount(bits));
  HWY_ALIGN std::uint32_t table[1 << kMaxTabledBits];
  for (std::size_t i = 0; i < size; i += lanes) hn::Store(hn::Zero(kCounts), kCounts, table + i);
  const auto subsets = hn::Iota(kCounts, 0);
  for (std::size_t row = 0; row < rows.size; ++row) {
    const Word packed = extract_bits(rows.masks[row], bits);
    std::uint32_t* const sums = table + (packed & ~(lanes - 1));
    const auto lacking = hn::AndNot(hn::Set(kCounts, static_cast<std::uint32_t>(packed)), subsets);
    const auto weight = hn::Set(kCounts, static_cast<std::uint32_t>(rows.weights[row]));
    const auto sum = hn::Load(kCounts, sums);
    hn::Store(hn::MaskedAddOr(sum, hn::Eq(lacking, hn::Zero(kCounts)), sum, weight), kCounts, sums);
  }
  for (std::size_t stride = lanes; stride < size; stride *= 2) {
    for (std::size_t i = 0; i < size / 2; i += lanes) {
      std::uint32_t* const without = table + i + (i & ~(stride - 1));
      hn::Store(hn::Add(hn::Load(kCounts, without), hn::Load(kCounts, without + stride)), kCounts, without);
    }
  }
  std::uint64_t heavy = 0;
  for (std::size_t i = 0; i < size; i += lanes)
    heavy += hn::CountTrue(kCounts, hn::Ge(hn::Load(kCounts, table + i), hn::Set(kCounts, least)));
  return heavy;
}

void append_bits(const Word* masks, std::size_t size, Word places, unsigned shift, Word* low, Word* high) {
  for (std::size_t row = 0; row < size; ++row) {
    const Word bits = extract_bits(masks[row], places);
    low[row] |= bits << shift;
    high[row] = (bits >> 1) >> (kWordBits - 1 - shift);
  }
}

// A key's place is the number of smaller keys.
void sort_keys(const std::uint64_t* keys, std::size_t size, std::uint64_t* sorted) {
  const hn::RebindToSigned<decltype(kMaskWords)> signed_words;
  const std::size_t lanes = hn::Lanes(kMaskWords);
  if (size > lanes * 32) {
    std::sort(sorted, std::copy_n(keys, size, sorted));
    return;
  }
  for (std::size_t first = 0; first < size; first += lanes) {
    const auto some = hn::BitCast(signed_words, hn::LoadU(kMaskWords, keys + first));
    auto smaller = hn::Zero(signed_words);
    for (std::size_t i = 0; i < size; ++i) {
      const auto key = hn::Set(signed_words, static_cast<std::int64_t>(keys[i]));
      smaller = hn::MaskedAddOr(smaller, hn::Lt(key, some), smaller, hn::Set(signed_words, 1));
    }
    HWY_ALIGN std::int64_t places[kMaskSlack];
    hn::Store(smaller, signed_words, places);
    for (std::size_t i = 0; i < lanes; ++i)
      sorted[first + i < size ? static_cast<std::size_t>(places[i]) : size] = keys[first + i];
  }
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(select_rows);
HWY_EXPORT(tally_bits);
HWY_EXPORT(count_heavy_subsets);
HWY_EXPORT(append_bits);
HWY_EXPORT(sort_keys);

Word select_rows(const MaskRows& from, Word bit, MaskRows& to) {
  return HWY_DYNAMIC_DISPATCH(select_rows)(from, bit, to);
}

void tally_bits(const MaskRows& rows, Word wanted, std::uint32_t* counts) {
  HWY_DYNAMIC_DISPATCH(tally_bits)(rows, wanted, counts);
}

std::uint64_t count_heavy_subsets(const MaskRows& rows, Word bits, std::uint32_t least) {
  return HWY_DYNAMIC_DISPATCH(count_heavy_subsets)(rows, bits, least);
}

void append_bits(const Word* masks, std::size_t size, Word places, unsigned shift, Word* low, Word* high) {
  HWY_DYNAMIC_DISPATCH(append_bits)(masks, size, places, shift, low, high);
}

void sort_keys(const std::uint64_t* keys, std::size_t size, std::uint64_t* sorted) {
  HWY_DYNAMIC_DISPATCH(sort_keys)(keys, size, sorted);
}

}  // namespace fb
#endif
