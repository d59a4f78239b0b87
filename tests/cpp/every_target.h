#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace fb::testing {

// Runs `check` once for each SIMD target that this build and this processor have.
template <class Check>
void on_every_target(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace fb::testing
