#pragma once

#include <span>
#include <string>

#include "release/labelled_table.h"

namespace fb {

// Looks for a label whose figures are the sum of others', although nothing says so. If the figures leave
// little doubt that is an InputError; if they only hint at it, and a hidden count hangs on it, it is a doubt
// in the table's ledger.
void question_subtotals(LabelledTable& table, std::size_t axis, const ReleaseSpec& release, const Run& run);

// The lines of a release file that say whether the label is the total, the sum of `parts`, or neither.
std::string total_advice(const LabelledTable& table, const std::string& attribute, const std::string& label,
                         std::span<const std::string> parts, const ReleaseSpec& release);
std::string own_value_advice(const std::string& attribute, const std::string& label,
                             const ReleaseSpec& release);

}  // namespace fb
