#pragma once

#include <memory>
#include <string>

#include "base/run.h"
#include "io/cells/cell_file.h"
#include "io/data/reading.h"
#include "io/data/table_source.h"

namespace fb {

Reading read_data(CellFile file, const ReadOptions& options, const Run& run);

// For a source whose header is known. `first_rows` helps to recognise the long layout.
Reading read_data(const TableSource& source, const Grid& first_rows, const ReadOptions& options,
                  const Run& run);

}  // namespace fb
