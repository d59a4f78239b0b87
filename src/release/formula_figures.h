#pragma once

#include <optional>
#include <string_view>

namespace fb {

// Whether a formula spells out a number that could be a count, other than `shown`. Thresholds, scales, places
// to round to and positions in a range are none. The cells that it refers to are accounted for where they
// stand.
bool spells_out_count(std::string_view formula, std::optional<double> shown = std::nullopt);

}  // namespace fb
