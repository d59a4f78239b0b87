#pragma once

#include <string_view>

#include "model/facts.h"

namespace fb {

// Sets the range of `fact` from a value such as "961", "10..40", "<5" or "~65%". Its quantity decides what
// is allowed. Throws an InputError that says what is wrong, but not where.
void parse_fact_value(std::string_view text, Fact& fact);

}  // namespace fb
