#pragma once

#include <span>

#include "release/sheet_account.h"

namespace fb {

// Accounts for the cells that no table is given: hidden sheets, rows and columns, sheets that the release
// does not name, and values that something veils.
void account_for_concealed_cells(std::span<const SheetAccount> sheets, const Run& run);

}  // namespace fb
