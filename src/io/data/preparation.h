// The record of how data was prepared, as a summary keeps and uses it.
#pragma once

#include <optional>
#include <string>

#include "io/data/reading.h"
#include "model/parser.h"
#include "model/summary.h"

namespace fb {

// Takes out of the summary's --where, --drop and --columns each value that few rows have, and each name of a
// column that may be a rare item. It must have its Omissions if it is of a table.
void withhold_rare_options(Summary& summary, const Reading& reading);

// Says which --where kept out every row that has this name, if one did.
std::optional<std::string> removal_by_filter(const Vocabulary& vocabulary, const Name& name);

}  // namespace fb
