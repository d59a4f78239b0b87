#pragma once

#include "io/cells/cell_file.h"
#include "io/data/reading.h"
#include "io/data/table_source.h"

namespace fb {

// If the header and first rows show the long layout, returns `options` with its columns. If they suggest it
// without being clear, or options.layout asks for it and the columns are not clear, an InputError asks.
ReadOptions with_long_columns(const TableSource& source, const Grid& first_rows, ReadOptions options);

}  // namespace fb
