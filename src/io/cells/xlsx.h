#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/run.h"
#include "io/byte_stream.h"

namespace fb {

// What becomes of a cell's leading spaces and of its style's indent.
enum class Indents : std::uint8_t { drop, keep };

// One sheet of a workbook as CSV whose line n is the sheet's row n. `sheet` may be empty if only one visible
// sheet holds anything. `name` is for messages.
std::unique_ptr<ByteStream> sheet_as_csv(std::string_view workbook, const std::string& name,
                                         const std::string& sheet, Indents indents, const Run& run);

}  // namespace fb
