#pragma once

#include <span>
#include <string>

#include "io/data/grid_shape.h"

// Tells a table with no header by its columns, each of which holds one kind of value.
namespace fb {

// Whether the cells of `top` are more like the values below them than like names for those.
bool reads_as_record(std::span<const std::string> top, Rows body);

// Whether the columns differ too much for the rows to be baskets of one length. `spaced` says that spaces
// separate the cells, as they do in tables that have been recoded as baskets of whole numbers.
bool has_typed_columns(Rows rows, bool spaced);

}  // namespace fb
