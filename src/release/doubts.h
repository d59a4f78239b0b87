#pragma once

#include <span>

#include "release/attribute_values.h"

namespace fb {

// Throws an InputError, which names the cell and the line to add, for a label that may not be the plain
// value that it was read as: one that may be a total, or another spelling of a label elsewhere.
void refuse_doubtful_labels(const AttributeValues& attribute, std::span<const AxisUse> uses,
                            const ReleaseSpec& release, const Run& run);

}  // namespace fb
