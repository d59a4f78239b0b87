// Compiles all kernels once for each SIMD target. They share a file because reading Highway's headers for a
// target takes longer than compiling our code for it.

// Kernels keep arrays of vectors, which the targets of unknown width do not allow. The x86 targets left out
// add no instruction that a kernel gains from, over the next one below them.
#define HWY_DISABLED_TARGETS                                                                              \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | \
   HWY_AVX10_2)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/every_target.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bitset-inl.h"
#include "kernels/cell_sums-inl.h"
#include "kernels/dense_columns-inl.h"
#include "kernels/lists-inl.h"
#include "kernels/masks-inl.h"
#include "kernels/panels-inl.h"
#include "kernels/path_passes-inl.h"
#include "kernels/pivot_choice-inl.h"
