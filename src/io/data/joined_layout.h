#pragma once

#include "io/cells/cell_file.h"
#include "io/data/reading.h"
#include "io/data/table_source.h"

// Finds, from the first rows, where a source has its lists. Each returns `options` with what is plain added,
// and asks by an InputError about what is only likely.
namespace fb {

// Sets `item` and `split`.
ReadOptions with_joined_column(const TableSource& source, const Grid& first_rows, ReadOptions options);

// Before the heading is read. If each line is a list in brackets, it makes the file give a line as one cell.
ReadOptions with_bracketed_lines(CellFile& file, ReadOptions options);

// At the first basket. Sets `split` if each line is one cell with a list.
ReadOptions with_joined_lines(const CellFile& file, ReadOptions options);

}  // namespace fb
