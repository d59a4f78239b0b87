#pragma once

#include <cstdint>
#include <string_view>

#include "base/rational.h"

namespace fb {

// A share from 0 to 1, written as 0.07, 7% or 7/100. `what` names it in messages. A bare 5 could be a count
// or a percentage, and a bare 1 too, so they are refused; `advice` ends that message.
Rational parse_share(std::string_view text, std::string_view what, std::string_view advice = {});

// The least count that is at least this share of the rows, and at least 1.
std::uint64_t least_count(const Rational& share, std::uint64_t rows);

}  // namespace fb
