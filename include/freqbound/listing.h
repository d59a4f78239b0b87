#pragma once

#include <string>

#include "freqbound/summary.h"
#include "freqbound/types/listing_options.h"

namespace freqbound {

/// Reads another miner's complete list of frequent or closed itemsets: lines like `1 5 7 (42)` or
/// `a b #SUP: 42`, mlxtend's CSV, or our own output. If some support is rounded so that several counts fit,
/// the summary is of Kind::rounded. Counts that no data has are an InconsistentError.
FREQBOUND_API Summary import_listing(const std::string& path, const ListingOptions& options,
                                     const Control& control = {});

/// Whether it came from import_listing. No data stands behind such a summary, so its counts may conflict.
FREQBOUND_API bool was_imported(const Summary& summary);

/// Whether a regular file begins as such a list does. False for a pipe, which can be read only once.
FREQBOUND_API bool is_listing_file(const std::string& path);

}  // namespace freqbound
