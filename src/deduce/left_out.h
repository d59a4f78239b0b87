// What a budget summary knows of a set that it leaves out although it stores all the set's subsets. Those
// subsets suggest a count: the one at which the set's table has the greatest entropy, which is where the
// product of its even cells meets that of its odd cells (Bartlett's "no highest-order interaction"). The
// summary records how far from that any such count lies.
#pragma once

#include <cstdint>
#include <span>

#include "deduce/table.h"
#include "model/summary.h"

namespace fb {

// The least count in `range` at which the even cells' product is at least the odd cells'. Exact, since it is
// part of the file format. `cells` and `range` are as deduce_range leaves and returns them.
std::int64_t expected_count(std::span<const std::int64_t> cells, CountRange range);

// The part of `range` that the summary's tolerance leaves to a set of this grade. No two of the set's items
// share an attribute.
CountRange left_out_range(const Summary& summary, std::size_t grade, std::span<const std::int64_t> cells,
                          CountRange range);

// The same for `items`, in rising order, if all their proper subsets are stored.
std::optional<CountRange> left_out_range(const Summary& summary, std::span<const Item> items);

}  // namespace fb
