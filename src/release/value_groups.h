#pragma once

#include <span>

#include "release/attribute_values.h"

namespace fb {

// Adds the labels that are not values themselves, and the differences that a reader might take between them.
void add_value_groups(const AttributeValues& attribute, std::span<const AxisUse> uses, Release& release,
                      const Run& run);

}  // namespace fb
