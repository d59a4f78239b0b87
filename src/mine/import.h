#pragma once

#include <cstdint>

#include "base/run.h"
#include "model/listing.h"
#include "model/summary.h"

namespace fb {

enum class ListingKind : std::uint8_t { unknown, frequent, closed };

// Each frequent set of a listing with rounded supports is stored, and a closed one may stand for far more.
inline constexpr std::uint64_t kMaxRoundedSets = 20'000'000;

// The summary that the listed data would give, or one of Kind::rounded if some count is not exact. An
// incomplete listing is an InputError where that shows, and impossible counts are an InconsistentError.
Summary summarize_listing(const Listing& listing, ListingKind kind, const Run& run);

}  // namespace fb
