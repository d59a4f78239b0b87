#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/formula.h"

namespace fb {

// "The attribute has one of these values", which rise.
struct Side {
  std::uint32_t attribute;
  std::vector<std::uint32_t> values;
};

// A conjunction of sides, in rising order of attribute: what a cell of a table is.
using Box = std::vector<Side>;

// Nothing unless the formula is written as one. No side has all of its attribute's values.
std::optional<Box> box_of(const Formula& formula, const Schema& schema);

}  // namespace fb
