#pragma once

#include <span>
#include <string>

#include "io/data/grid_shape.h"

// What the columns of a sample show, each of which holds one kind of value, about lines that have no header.
namespace fb {

// Whether the cells of `top` are more like the values below them than like names for those.
bool reads_as_record(std::span<const std::string> top, Rows body);

// Whether the columns differ too much for the rows to be baskets of one length. `spaced` says that spaces
// separate the cells, as they do in tables that have been recoded as baskets of whole numbers.
bool has_typed_columns(Rows rows, bool spaced);

// What the first cells of baskets are, such as "its number", if they are no items. Otherwise null.
const char* meaning_of_first_cells(Rows lines, bool spaced);

}  // namespace fb
