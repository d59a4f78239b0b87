// For kernels that keep arrays of vectors, which targets of unknown width do not allow. Include it first.
#pragma once

#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
