#include "io/decompress.h"

#include <zlib-ng.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "base/errors.h"

namespace fb {
namespace {

// What tapes and transfer programs fill the last block with. No frame starts with one of these.
constexpr std::string_view kPadding("\0\x1A\r\n", 4);

// Feeds a decoder, through any number of frames.
class Decompressor : public ByteStream {
 public:
  Decompressor(std::unique_ptr<ByteStream> packed, std::string name)
      : packed_(std::move(packed)), name_(std::move(name)) {}

  [[nodiscard]] std::uint64_t size_hint() const final {
    constexpr std::uint64_t kUsualExpansion = 4;
    return packed_->size_hint() * kUsualExpansion;
  }

 protected:
  struct Step {
    std::size_t taken;
    std::size_t given;
    bool frame_ended;
  };

  virtual Step decode(std::string_view input, char* into, std::size_t size) = 0;
  [[noreturn]] void fail_damaged(const char* cause) const {
    fail("{}: the compressed data is damaged ({})", name_, cause);
  }

 private:
  std::size_t read_some(char* into, std::size_t size) final {
    if (ahead_.empty()) {
      const std::size_t given = unpack(into, size);
      unpack_ahead();
      return given;
    }
    const std::size_t given = ahead_.copy(into, size);
    ahead_.remove_prefix(given);
    return given;
  }

  // Unpacking is far quicker than parsing, so input that is heading for the limit is followed to it first.
  void unpack_ahead() {
    constexpr std::size_t kStep = 1 << 18;
    held_.clear();
    for (std::size_t got = 1; got != 0 && given_ > kMaxExpansion * taken_;) {
      const std::size_t before = held_.size();
      held_.resize(before + kStep);
      got = unpack(held_.data() + before, kStep);
      held_.resize(before + got);
    }
    ahead_ = held_;
  }

  std::size_t unpack(char* into, std::size_t size) {
    while (true) {
      if (input_.empty()) input_ = {buffer_.data(), packed_->read(buffer_.data(), buffer_.size())};
      if (input_.empty() && between_frames_) return 0;
      if (between_frames_ && kPadding.contains(input_[0])) {
        input_.remove_prefix(std::min(input_.find_first_not_of(kPadding), input_.size()));
        continue;
      }
      const Step step = decode(input_, into, size);
      if (input_.empty() && step.given == 0 && !step.frame_ended) fail_damaged("it is cut short");
      input_.remove_prefix(step.taken);
      between_frames_ = step.frame_ended;
      taken_ += step.taken;
      given_ += step.given;
      if (given_ > most_expanded(taken_))
        fail("{}: it expands over {} times; if that is right, unpack it first", name_, kMaxExpansion);
      if (step.given != 0) return step.given;
    }
  }

  std::unique_ptr<ByteStream> packed_;
  std::string name_;
  std::array<char, 1 << 16> buffer_;
  std::string_view input_;
  std::string held_;
  std::string_view ahead_;
  bool between_frames_ = false;
  std::uint64_t taken_ = 0;
  std::uint64_t given_ = 0;
};

class Inflater final : public Decompressor {
 public:
  Inflater(std::unique_ptr<ByteStream> packed, std::string name, bool gzip)
      : Decompressor(std::move(packed), std::move(name)) {
    constexpr int kWantHeader = 16;
    if (zng_inflateInit2(&stream_, gzip ? MAX_WBITS + kWantHeader : -MAX_WBITS) != Z_OK)
      throw std::bad_alloc();
  }
  ~Inflater() override { zng_inflateEnd(&stream_); }

 private:
  Step decode(std::string_view input, char* into, std::size_t size) override {
    size = std::min<std::size_t>(size, UINT32_MAX);
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(input.data());
    stream_.avail_in = static_cast<std::uint32_t>(input.size());
    stream_.next_out = reinterpret_cast<std::uint8_t*>(into);
    stream_.avail_out = static_cast<std::uint32_t>(size);
    const int status = zng_inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      fail_damaged(stream_.msg != nullptr ? stream_.msg : zng_zError(status));
    const Step step{input.size() - stream_.avail_in, size - stream_.avail_out, status == Z_STREAM_END};
    if (step.frame_ended) zng_inflateReset(&stream_);
    return step;
  }

  zng_stream stream_{};
};

class ZstdDecoder final : public Decompressor {
 public:
  ZstdDecoder(std::unique_ptr<ByteStream> packed, std::string name)
      : Decompressor(std::move(packed), std::move(name)) {
    if (!context_) throw std::bad_alloc();
  }

 private:
  Step decode(std::string_view input, char* into, std::size_t size) override {
    ZSTD_inBuffer from{input.data(), input.size(), 0};
    ZSTD_outBuffer to{into, size, 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
    if (ZSTD_isError(status) != 0) fail_damaged(ZSTD_getErrorName(status));
    return {from.pos, to.pos, status == 0};
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), &ZSTD_freeDCtx};
};

}  // namespace

std::unique_ptr<ByteStream> decompress(std::unique_ptr<ByteStream> packed, Compression compression,
                                       std::string name) {
  if (compression == Compression::zstd)
    return std::make_unique<ZstdDecoder>(std::move(packed), std::move(name));
  return std::make_unique<Inflater>(std::move(packed), std::move(name), compression == Compression::gzip);
}

}  // namespace fb
