#include "kernels/aligned_vector.h"

#include <gtest/gtest.h>

#include <new>

namespace fb {
namespace {

TEST(AlignedVector, ThrowsWhenMemoryRunsOut) {
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
  GTEST_SKIP() << "a sanitizer ends the process at such a request";
#endif
  EXPECT_THROW(AlignedVector<double>(std::size_t{1} << 55), std::bad_alloc);
}

}  // namespace
}  // namespace fb
