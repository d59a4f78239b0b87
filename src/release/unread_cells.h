#pragma once

#include <span>

#include "release/labelled_table.h"

namespace fb {

// Goes through every cell that no table has read as a label or a figure: titles, notes, columns and rows that
// were left out, and lines that were cut off. Whatever could give a count away goes into the tables' ledgers.
void account_for_unread_cells(std::span<LabelledTable> tables, const Run& run);

}  // namespace fb
