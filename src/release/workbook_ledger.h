#pragma once

#include <span>
#include <string>
#include <vector>

#include "release/labelled_table.h"

namespace fb {

// Adds to the tables' ledgers whatever their workbooks carry besides the cells that a reader sees in them.
void account_for_workbooks(std::span<LabelledTable> tables, std::vector<std::string>& assumptions,
                           const Run& run);

}  // namespace fb
