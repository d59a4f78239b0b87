#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/run.h"
#include "freqbound/types/listing_options.h"
#include "model/listing.h"

namespace fb {

using SupportUnit = freqbound::ListingOptions::Unit;

// Sets the listing's ranges of counts from the supports as they were written, one for each of its lines.
// With no `unit`, whole numbers are counts where they can be, and other numbers must fit only one reading.
void read_supports(std::span<const std::string> supports, std::optional<SupportUnit> unit, Listing& listing,
                   const Run& run);

// The number of rows, if each support is its count's share of just that many.
std::optional<std::uint64_t> implied_rows(std::span<const std::string> counts,
                                          std::span<const std::string> supports);

// Whether there are counts, and each support may be its count's share, rounded. A column that a user has
// added under that name may hold something else.
bool counts_fit(std::span<const std::string> counts, std::span<const std::string> supports,
                std::uint64_t rows);

// The counts of which these are exactly the shares, if they add up to `total`. Otherwise none.
std::vector<std::string> counts_adding_up(std::span<const std::string> supports, std::uint64_t rows,
                                          std::uint64_t total);

}  // namespace fb
