#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/run.h"
#include "freqbound/types/listing_options.h"
#include "model/listing.h"

namespace fb {

using SupportUnit = freqbound::ListingOptions::Unit;

// Sets the listing's ranges of counts from the supports as they were written, one for each of its lines.
// With no `unit`, whole numbers are counts where they can be, and other numbers must fit only one reading.
void read_supports(std::span<const std::string> supports, std::optional<SupportUnit> unit, Listing& listing,
                   const Run& run);

}  // namespace fb
