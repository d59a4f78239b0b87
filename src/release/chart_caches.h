#pragma once

#include <span>
#include <string>

#include "release/sheet_account.h"

namespace fb {

// A chart keeps a copy of the values that it was drawn from. This accounts for those that its cells do not
// hold. `key` is what sets the chart aside.
void account_for_chart(const std::string& part, const std::string& key, Workbook& book,
                       std::span<const SheetAccount> sheets, Ledger& ledger);

}  // namespace fb
