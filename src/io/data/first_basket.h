#pragma once

#include "io/data/first_lines.h"

namespace fb {

// For a file of baskets: how many rows stand above the first. If a row may be a title, or each line starts
// with something that may be no item, an InputError asks. `whole` is the shape of all the rows.
std::size_t find_first_basket(const FirstLines& lines, const GridShape& whole);

}  // namespace fb
