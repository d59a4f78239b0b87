// Included once for each SIMD target.
#if defined(FREQBOUND_EXTRACT_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FREQBOUND_EXTRACT_BITS_INL_H
#undef FREQBOUND_EXTRACT_BITS_INL_H
#else
#define FREQBOUND_EXTRACT_BITS_INL_H
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace fb::HWY_NAMESPACE {

// The bits at `places`, closed up.
HWY_INLINE std::uint64_t extract_bits(std::uint64_t bits, std::uint64_t places) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_BMI2_FMA)
  return _pext_u64(bits, places);
#else
  std::uint64_t packed = 0;
  for (unsigned next = 0; places != 0; places &= places - 1, ++next)
    packed |= ((bits >> std::countr_zero(places)) & 1) << next;
  return packed;
#endif
}

}  // namespace fb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
