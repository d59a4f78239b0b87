#pragma once

#include <span>
#include <string>
#include <vector>

#include "release/attribute_values.h"

// How a release was read, in sentences for whoever relies on its audit.
namespace fb {

void state_assumptions(const AttributeValues& attribute, std::span<const AxisUse> uses,
                       std::vector<std::string>& sentences);
// `unlisted` is the number of combinations of its labels that it has no figure for.
void state_assumptions(const LabelledTable& table, std::size_t unlisted, std::vector<std::string>& sentences);

}  // namespace fb
