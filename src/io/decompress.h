#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "io/byte_stream.h"

namespace fb {

enum class Compression : std::uint8_t {
  gzip,
  zstd,
  deflate,  // with no header, as inside a zip file
};

// Damage, a missing end and growth past the limits of byte_stream.h are InputErrors about `name`.
std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> packed, Compression compression,
                                       std::string name);

}  // namespace fb
