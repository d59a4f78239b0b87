#pragma once

#include <span>

#include "release/labelled_table.h"

namespace fb {

// Accounts for a column that is neither labels nor counts, whose cells in these rows no table has read.
// Names, codes and dates are labels; figures and telling flags go into the ledger.
void account_for_column(LabelledTable& table, std::size_t column, std::span<const std::size_t> rows);

}  // namespace fb
