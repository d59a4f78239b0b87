// Included by every_target.cpp, once for each SIMD target.
#include <algorithm>
#include <bit>

#include <hwy/highway.h>

#include "kernels/bitset.h"
#include "kernels/extract_bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<Word, kBlockWords> kWords;

HWY_INLINE auto common_bits(hn::Vec<decltype(kWords)> cover, const Word* set) {
  return hn::PopulationCount(hn::And(cover, hn::Load(kWords, set)));
}

std::uint64_t intersect(const Word* a, const Word* b, Word* out, std::size_t words) {
  auto size = hn::Zero(kWords);
  for (std::size_t w = 0; w < words; w += hn::Lanes(kWords)) {
    const auto both = hn::And(hn::Load(kWords, a + w), hn::Load(kWords, b + w));
    hn::Store(both, kWords, out + w);
    size = hn::Add(size, hn::PopulationCount(both));
  }
  return hn::ReduceSum(kWords, size);
}

// Sizes fit in half a lane, so two of them share one reduction.
HWY_INLINE void store_two(hn::Vec<decltype(kWords)> first, hn::Vec<decltype(kWords)> second,
                          std::uint32_t* sizes) {
  const Word both = hn::ReduceSum(kWords, hn::Add(first, hn::ShiftLeft<32>(second)));
  sizes[0] = static_cast<std::uint32_t>(both);
  sizes[1] = static_cast<std::uint32_t>(both >> 32);
}

void intersection_sizes(const Word* cover, const BitMatrix& matrix, std::span<const std::uint32_t> sets,
                        std::uint32_t* sizes) {
  const std::size_t words = matrix.words();
  std::size_t i = 0;
  for (; i + 4 <= sets.size(); i += 4) {
    const Word* set0 = matrix[sets[i]];
    const Word* set1 = matrix[sets[i + 1]];
    const Word* set2 = matrix[sets[i + 2]];
    const Word* set3 = matrix[sets[i + 3]];
    auto size0 = hn::Zero(kWords);
    auto size1 = size0;
    auto size2 = size0;
    auto size3 = size0;
    for (std::size_t w = 0; w < words; w += hn::Lanes(kWords)) {
      const auto part = hn::Load(kWords, cover + w);
      size0 = hn::Add(size0, common_bits(part, set0 + w));
      size1 = hn::Add(size1, common_bits(part, set1 + w));
      size2 = hn::Add(size2, common_bits(part, set2 + w));
      size3 = hn::Add(size3, common_bits(part, set3 + w));
    }
    store_two(size0, size1, sizes + i);
    store_two(size2, size3, sizes + i + 2);
  }
  for (; i < sets.size(); ++i) {
    const Word* set = matrix[sets[i]];
    auto size = hn::Zero(kWords);
    for (std::size_t w = 0; w < words; w += hn::Lanes(kWords))
      size = hn::Add(size, common_bits(hn::Load(kWords, cover + w), set + w));
    sizes[i] = static_cast<std::uint32_t>(hn::ReduceSum(kWords, size));
  }
}

bool any_contains(const Word* cover, const BitMatrix& matrix, std::span<const std::uint32_t> sets) {
  const std::size_t words = matrix.words();
  for (const std::uint32_t index : sets) {
    const Word* set = matrix[index];
    std::size_t w = 0;
    for (; w < words; w += hn::Lanes(kWords)) {
      const auto missed = hn::AndNot(hn::Load(kWords, set + w), hn::Load(kWords, cover + w));
      if (!hn::AllTrue(kWords, hn::Eq(missed, hn::Zero(kWords)))) break;
    }
    if (w == words) return true;
  }
  return false;
}

// Where the covered bits of one word go.
struct Move {
  Word places;
  std::uint32_t from;
  std::uint32_t to_bit;
};

void keep_covered(const Word* cover, std::size_t size, const BitMatrix& matrix,
                  std::span<const std::uint32_t> sets, BitMatrix& out) {
  thread_local Buffer<Move> plan;
  Move* const moves = plan.make_room(matrix.words() + 1);
  std::size_t count = 0;
  std::uint32_t filled = 0;
  for (std::uint32_t w = 0; w < matrix.words(); ++w) {
    moves[count] = {cover[w], w, filled};
    count += cover[w] != 0 ? 1 : 0;
    filled += static_cast<std::uint32_t>(hwy::PopCount(cover[w]));
  }
  moves[count].to_bit = filled;

  out.reshape(sets.size(), size);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const Word* set = matrix[sets[i]];
    Word* packed = out[i];
    Word pending = 0;
    for (const Move* move = moves; move != moves + count; ++move) {
      const Word bits = extract_bits(set[move->from], move->places);
      const std::uint32_t shift = move->to_bit % kWordBits;
      pending |= bits << shift;
      packed[move->to_bit / kWordBits] = pending;
      const Word spilled = (bits >> 1) >> (kWordBits - 1 - shift);
      const Word stays = -static_cast<Word>((move[1].to_bit ^ move->to_bit) < kWordBits);
      pending = (pending & stays) | spilled;
    }
    std::fill(packed + size / kWordBits, packed + out.words(), 0);
    if (size % kWordBits != 0) packed[size / kWordBits] = pending;
  }
}

HWY_INLINE auto bits_at(BitOperand operand, std::size_t w, Word flip = 0) {
  return hn::Xor(hn::LoadU(kWords, operand.words + w), hn::Set(kWords, operand.flip ^ flip));
}

void intersect_all(std::span<const BitOperand> operands, Word flip, Word* out, std::size_t words) {
  if (operands.size() == 2) {
    const BitOperand a = operands[0];
    const BitOperand b = operands[1];
    for (std::size_t w = 0; w < words; w += hn::Lanes(kWords))
      hn::Store(hn::And(bits_at(a, w, flip), bits_at(b, w, flip)), kWords, out + w);
    return;
  }
  for (std::size_t w = 0; w < words; w += hn::Lanes(kWords)) {
    auto all = hn::Set(kWords, ~Word{0});
    for (const BitOperand operand : operands) all = hn::And(all, bits_at(operand, w, flip));
    hn::Store(all, kWords, out + w);
  }
}

void parity_of(std::span<const BitOperand> operands, Word* out, std::size_t words) {
  for (std::size_t w = 0; w < words; w += hn::Lanes(kWords)) {
    auto odd = hn::Zero(kWords);
    for (const BitOperand operand : operands) odd = hn::Xor(odd, bits_at(operand, w));
    hn::Store(odd, kWords, out + w);
  }
}

// A binary counter for each place, with one bitset for each digit.
void compare_tally(std::span<const BitOperand> operands, std::uint32_t number, bool or_more, Word* out,
                   std::size_t words) {
  const auto digits =
      static_cast<std::size_t>(std::bit_width(std::max<std::size_t>(operands.size(), number)));
  HWY_ALIGN Word tally[32][kBlockWords];
  for (std::size_t w = 0; w < words; w += hn::Lanes(kWords)) {
    for (std::size_t digit = 0; digit < digits; ++digit) hn::Store(hn::Zero(kWords), kWords, tally[digit]);
    for (const BitOperand operand : operands) {
      auto carry = bits_at(operand, w);
      for (std::size_t digit = 0; digit < digits; ++digit) {
        const auto bits = hn::Load(kWords, tally[digit]);
        hn::Store(hn::Xor(bits, carry), kWords, tally[digit]);
        carry = hn::And(bits, carry);
      }
    }
    auto holds = hn::Set(kWords, ~Word{0});
    for (std::size_t digit = 0; digit < digits; ++digit) {
      const auto bits = hn::Load(kWords, tally[digit]);
      holds = (number >> digit & 1) != 0 ? hn::And(bits, holds)
              : or_more                  ? hn::Or(bits, holds)
                                         : hn::AndNot(bits, holds);
    }
    hn::Store(holds, kWords, out + w);
  }
}

}  // namespace
}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fb {

HWY_EXPORT(intersect);
HWY_EXPORT(intersection_sizes);
HWY_EXPORT(any_contains);
HWY_EXPORT(keep_covered);
HWY_EXPORT(intersect_all);
HWY_EXPORT(parity_of);
HWY_EXPORT(compare_tally);

void BitMatrix::clear() { std::fill_n(data_.data(), sets_ * words_, 0); }

std::uint64_t intersect(const Word* a, const Word* b, Word* out, std::size_t words) {
  return HWY_DYNAMIC_DISPATCH(intersect)(a, b, out, words);
}

void intersection_sizes(const Word* cover, const BitMatrix& matrix, std::span<const std::uint32_t> sets,
                        std::uint32_t* sizes) {
  HWY_DYNAMIC_DISPATCH(intersection_sizes)(cover, matrix, sets, sizes);
}

bool any_contains(const Word* cover, const BitMatrix& matrix, std::span<const std::uint32_t> sets) {
  return HWY_DYNAMIC_DISPATCH(any_contains)(cover, matrix, sets);
}

void keep_covered(const Word* cover, std::size_t size, const BitMatrix& matrix,
                  std::span<const std::uint32_t> sets, BitMatrix& out) {
  HWY_DYNAMIC_DISPATCH(keep_covered)(cover, size, matrix, sets, out);
}

void intersect_all(std::span<const BitOperand> operands, Word flip, Word* out, std::size_t words) {
  HWY_DYNAMIC_DISPATCH(intersect_all)(operands, flip, out, words);
}

void parity_of(std::span<const BitOperand> operands, Word* out, std::size_t words) {
  HWY_DYNAMIC_DISPATCH(parity_of)(operands, out, words);
}

void compare_tally(std::span<const BitOperand> operands, std::uint32_t number, bool or_more, Word* out,
                   std::size_t words) {
  HWY_DYNAMIC_DISPATCH(compare_tally)(operands, number, or_more, out, words);
}

}  // namespace fb
#endif
