#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/run.h"

namespace fb {

// Compressed input may grow to kFreeExpansion bytes, or to kMaxExpansion times its size if that is more.
// Real data shrinks by a factor of 3 to 50, and gzip shrinks a data set that is only repeated by about 200.
inline constexpr std::uint64_t kFreeExpansion = std::uint64_t{64} << 20;
inline constexpr std::uint64_t kMaxExpansion = 500;

inline std::uint64_t most_expanded(std::uint64_t packed) {
  return std::max(kFreeExpansion, kMaxExpansion * packed);
}

// Bytes that are read once, from first to last.
class ByteStream {
 public:
  ByteStream() = default;
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  virtual ~ByteStream() = default;

  // Fills all of `into`, unless the bytes end first. Returns how many it gave.
  std::size_t read(char* into, std::size_t size);
  // The next `size` bytes, or all that are left, which read() will give again.
  std::string_view peek(std::size_t size);
  // All that is left. More than `limit` bytes is an InputError about `name`.
  std::string read_all(std::string_view name, std::uint64_t limit);
  // A guess at the total size, or 0.
  [[nodiscard]] virtual std::uint64_t size_hint() const { return 0; }
  // What the total size is known to reach.
  [[nodiscard]] virtual std::uint64_t least_size() const { return 0; }

 protected:
  // At least one byte, or none at the end.
  virtual std::size_t read_some(char* into, std::size_t size) = 0;

 private:
  std::size_t fill(char* into, std::size_t size);

  std::string peeked_;
  std::size_t peeked_used_ = 0;
  bool ended_ = false;
};

// How messages name a path.
std::string display_name(const std::string& path);

// A file, or standard input for "-". gzip and zstd are known by their first bytes and unpacked.
std::unique_ptr<ByteStream> open_bytes(const std::string& path, const Run& run);

// `bytes` must outlive the stream.
std::unique_ptr<ByteStream> memory_stream(std::string_view bytes);
std::unique_ptr<ByteStream> owning_stream(std::string bytes);

}  // namespace fb
