#pragma once

#include <span>
#include <string>
#include <vector>

#include "release/sheet_account.h"

namespace fb {

// Accounts for every part of the file other than its sheets. Each is searched for figures, or is of a kind
// that holds none, or is itself a loose end. `ledger` takes those that belong to no one sheet.
void account_for_parts(Workbook& book, std::span<const SheetAccount> sheets, Ledger& ledger,
                       std::vector<std::string>& assumptions);

}  // namespace fb
