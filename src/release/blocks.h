#pragma once

#include "release/labelled_table.h"

namespace fb {

// Looks for rows that are counted more than once: in blocks that each count everyone, as in a table of
// baseline characteristics, or in a running total. What it finds goes into the table's ledger.
void question_repeated_counting(LabelledTable& table, const Run& run);

}  // namespace fb
