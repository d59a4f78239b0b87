#pragma once

#include <string>
#include <vector>

#include "io/cells/cell_file.h"
#include "io/data/reading.h"

namespace fb {

// A data frame always has a header. This gives `baskets` if its rows are baskets padded with blanks, and
// otherwise `automatic`. If two readings are likely, an InputError asks.
Layout frame_layout(const std::vector<std::string>& header, const Grid& first_rows);

}  // namespace fb
