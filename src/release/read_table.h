#pragma once

#include "release/labelled_table.h"

namespace fb {

LabelledTable read_table(const ReleaseSpec& release, const TableSpec& spec, const Run& run);

}  // namespace fb
