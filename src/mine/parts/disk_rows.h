#pragma once

#include <memory>

#include "mine/parts/parted_rows.h"
#include "model/spilled_rows.h"

namespace fb {

// Both must outlive it.
std::unique_ptr<PartedRows> rows_on_disk(const SpilledRows& rows, const Vocabulary& vocabulary);

}  // namespace fb
