#pragma once

#include "release/labelled_table.h"

namespace fb {

// Accounts for the figures inside labels. One such as "Treated (N=62)" is read as the label's total, unless
// the table contradicts it or a figure like it; the others go into the ledger.
void read_label_figures(LabelledTable& table);

}  // namespace fb
