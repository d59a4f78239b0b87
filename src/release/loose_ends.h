#pragma once

#include <span>

#include "release/labelled_table.h"

namespace fb {

// Closes the tables' ledgers. What the user has set aside joins the release's assumptions, a misreading is an
// InputError, and the rest is kept for the audit.
void settle_loose_ends(std::span<const LabelledTable> tables, Release& release);

}  // namespace fb
