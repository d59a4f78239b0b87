#pragma once

#include <cstdint>

#include "base/run.h"
#include "model/listing.h"
#include "model/summary.h"

namespace fb {

// Each frequent set of a listing with rounded supports is stored, and a closed one may stand for far more.
inline constexpr std::uint64_t kMaxRoundedSets = 20'000'000;

// The summary that the listed data would give, or one of Kind::rounded if some count is not exact. It
// keeps what the listing may omit. A listing that should be complete is an InputError where it shows that it
// is not, and impossible counts are an InconsistentError.
Summary summarize_listing(const Listing& listing, const Run& run);

}  // namespace fb
