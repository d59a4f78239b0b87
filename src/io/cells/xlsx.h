#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/run.h"
#include "io/byte_stream.h"

namespace fb {

// The values of one sheet of a workbook, as CSV whose line n is the sheet's row n. `sheet` may be empty if
// only one visible sheet holds anything. `name` is for messages.
std::unique_ptr<ByteStream> sheet_as_csv(std::string_view workbook, const std::string& name,
                                         const std::string& sheet, const Run& run);

inline bool is_workbook(ByteStream& bytes) { return bytes.peek(4) == "PK\x03\x04"; }

// None unless it is a workbook.
std::vector<std::string> visible_sheets(ByteStream& bytes, const std::string& name, const Run& run);

}  // namespace fb
