#pragma once

#include <string>

#include "model/cells.h"

namespace fb {

// A table with a `_weight` column, which `count` reads back. With `every_attribute` it has a column for
// all of the schema, and not only for the population's attributes.
std::string witness_csv(const Schema& schema, const Population& population, bool every_attribute);

}  // namespace fb
