#pragma once

#include <string_view>

#include "release/figures.h"
#include "release/labelled_table.h"

namespace fb {

// What a row or column of figures with no label is called. It is read as a total, until its figures say
// otherwise.
inline constexpr std::string_view kBlankLabel = "(blank)";

// Enters its cells in the ledger, with any figure that stands beside a marker and is not used.
void account_for_entry(LabelledTable& table, const LabelledTable::Entry& entry,
                       const TableLayout::FigureColumn& column, const Figure& figure,
                       std::string_view percentage);

// Allows for rounding, which may differ for totals, and refuses figures that the table's keys rule out.
void finish_entries(LabelledTable& table);

}  // namespace fb
