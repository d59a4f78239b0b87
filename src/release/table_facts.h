#pragma once

#include <optional>

#include "release/attribute_values.h"

namespace fb {

// Adds the facts of one table, which point at `printed`. Returns how many combinations of labels have no
// figure.
std::size_t add_table_facts(LabelledTable& table, const PrintedTable& printed,
                            const StringMap<AttributeValues>& attributes, std::optional<Formula> where,
                            Facts& facts, const Run& run);

}  // namespace fb
