#include "io/compress.h"

#include <zlib-ng.h>
#include <zstd.h>

#include <array>
#include <new>

#include "base/errors.h"

namespace fb {
namespace {

constexpr std::size_t kPieceBytes = 1 << 16;

class Deflater final : public Compressor {
 public:
  Deflater() {
    constexpr int kWantHeader = 16;
    constexpr int kUsualMemoryLevel = 8;
    if (zng_deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + kWantHeader,
                         kUsualMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
  }
  ~Deflater() override { zng_deflateEnd(&stream_); }

  void write(std::string_view bytes, bool last, freqbound::Sink& sink) override {
    do {
      // zlib counts in 32 bits.
      const std::string_view piece = bytes.substr(0, kPieceBytes);
      stream_.next_in = reinterpret_cast<const std::uint8_t*>(piece.data());
      stream_.avail_in = static_cast<std::uint32_t>(piece.size());
      stream_.next_out = reinterpret_cast<std::uint8_t*>(packed_.data());
      stream_.avail_out = kPieceBytes;
      const int status = zng_deflate(&stream_, last && piece.size() == bytes.size() ? Z_FINISH : Z_NO_FLUSH);
      ensure(status != Z_STREAM_ERROR, "gzip can pack any bytes");
      bytes.remove_prefix(piece.size() - stream_.avail_in);
      sink.write({packed_.data(), kPieceBytes - stream_.avail_out});
    } while (!bytes.empty() || stream_.avail_out == 0);
  }

 private:
  zng_stream stream_{};
  std::array<char, kPieceBytes> packed_{};
};

class ZstdEncoder final : public Compressor {
 public:
  ZstdEncoder() {
    if (!context_) throw std::bad_alloc();
  }

  void write(std::string_view bytes, bool last, freqbound::Sink& sink) override {
    ZSTD_inBuffer from{bytes.data(), bytes.size(), 0};
    for (std::size_t held = 1; from.pos < from.size || (last && held != 0);) {
      ZSTD_outBuffer to{packed_.data(), packed_.size(), 0};
      held = ZSTD_compressStream2(context_.get(), &to, &from, last ? ZSTD_e_end : ZSTD_e_continue);
      // With the usual parameters it can fail only for want of memory.
      if (ZSTD_isError(held) != 0) throw std::bad_alloc();
      sink.write({packed_.data(), to.pos});
    }
  }

 private:
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  std::array<char, kPieceBytes> packed_{};
};

}  // namespace

std::unique_ptr<Compressor> gzip_compressor() { return std::make_unique<Deflater>(); }

std::unique_ptr<Compressor> zstd_compressor() { return std::make_unique<ZstdEncoder>(); }

}  // namespace fb
