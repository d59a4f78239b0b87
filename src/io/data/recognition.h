#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/cells/cell_file.h"
#include "io/data/reading.h"

namespace fb {

// What stands above a file's data.
struct Heading {
  // Empty for baskets, and for a file with nothing in it.
  std::vector<std::string> header;
  // The lines above the header or the first basket that were passed over, blank ones aside.
  std::uint64_t passed_lines = 0;
  // Some of the rows below a header.
  Grid first_rows;
};

// Tells baskets from a file with a header, unless `layout` says which it is, and reads up to the data. A
// header with the weight column makes the file verbatim. If two readings are likely, an InputError asks.
Heading read_heading(CellFile& file, Layout layout, const ReadOptions& options);

}  // namespace fb
