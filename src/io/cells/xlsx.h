#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/run.h"
#include "io/byte_stream.h"

namespace fb {

// One sheet of a workbook as CSV whose line n is the sheet's row n. `sheet` may be empty if only one visible
// sheet holds anything. `name` is for messages.
std::unique_ptr<ByteStream> sheet_as_csv(std::string_view workbook, const std::string& name,
                                         const std::string& sheet, const Run& run);

}  // namespace fb
