#pragma once

#include <memory>
#include <string>

#include "base/run.h"
#include "io/byte_stream.h"

namespace fb {

// The same text as UTF-8, with no byte-order mark. If it is not that already, uchardet names the encoding,
// unless `encoding` does, and ICU converts it from the code page of that name. UTF-8 passes through
// unchecked: composed() checks the parts that are used.
std::unique_ptr<ByteStream> open_text(std::unique_ptr<ByteStream> bytes, std::string name,
                                      std::string_view encoding, const Run& run);

}  // namespace fb
