#pragma once

#include <span>
#include <string_view>

#include "io/data/table_column.h"

namespace fb {

// A pivot has a row for each basket and a column for each item, which holds how much was bought, and a zero
// or a blank for none. A table of counts or scores can look the same, so an InputError asks which it is.
void refuse_pivot(std::span<const TableColumn* const> columns, std::string_view source);

}  // namespace fb
