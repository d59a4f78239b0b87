#pragma once

#include <string>

#include "base/run.h"
#include "freqbound/types/listing_options.h"
#include "model/listing.h"

namespace fb {

// Lines of itemsets with supports, or a CSV, JSON lines or our table with the itemsets and support or count.
// Every name is a yes/no item, even one like age=old: the file cannot show that such items exclude each
// other.
Listing read_listing(const std::string& path, const freqbound::ListingOptions& options, const Run& run);

// By the first lines of a regular file.
bool looks_like_listing(const std::string& path, const Run& run);

}  // namespace fb
