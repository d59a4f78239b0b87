#pragma once

#include <string_view>

#include "io/release/labelled_table.h"

namespace fb {

// What a row or column of figures with no label is called. It is read as a total, until its figures say
// otherwise.
inline constexpr std::string_view kBlankLabel = "(blank)";

// Allows for rounding, which may differ for totals, and refuses figures that the table's keys rule out.
void finish_entries(LabelledTable& table);

}  // namespace fb
