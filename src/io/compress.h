#pragma once

#include <memory>
#include <string_view>

#include "freqbound/types/sink.h"

namespace fb {

// Packs bytes as they come, and hands them on.
class Compressor {
 public:
  Compressor() = default;
  Compressor(const Compressor&) = delete;
  Compressor& operator=(const Compressor&) = delete;
  virtual ~Compressor() = default;

  // The last call says so, and ends the stream.
  virtual void write(std::string_view bytes, bool last, freqbound::Sink& sink) = 0;
};

std::unique_ptr<Compressor> gzip_compressor();
std::unique_ptr<Compressor> zstd_compressor();

}  // namespace fb
