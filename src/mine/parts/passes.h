#pragma once

#include <cstddef>

#include "mine/parts/parted_rows.h"
#include "model/summary.h"

namespace fb {

// The non-derivable sets of up to `max_size` items. It is the search that rows in memory get, except that the
// counts which it will need are gathered beforehand, for as many levels at a time as pays.
ItemsetTree search_in_passes(const PartedRows& rows, const Ranking& ranking, std::size_t max_size,
                             const Run& run);

}  // namespace fb
