#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "kernels/buffer.h"
#include "mine/ranking.h"

namespace fb {

// Bytes that grow at the end, written through a pointer.
class ByteBuffer {
 public:
  // Where `bytes` more may be written. They count once end_at() says so.
  char* reserve(std::size_t bytes) {
    if (size_ + bytes > capacity()) grow(size_ + bytes);
    return data_.data() + size_;
  }
  void end_at(const char* end) { size_ = static_cast<std::size_t>(end - data_.data()); }
  void append(std::string_view bytes) {
    if (bytes.empty()) return;
    std::memcpy(reserve(bytes.size()), bytes.data(), bytes.size());
    size_ += bytes.size();
  }
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t capacity() const { return data_.capacity(); }
  [[nodiscard]] std::string_view view() const { return {data_.data(), size_}; }

 private:
  [[gnu::noinline]] void grow(std::size_t capacity) {
    Buffer<char> larger;
    larger.make_room(capacity);
    if (size_ != 0) std::memcpy(larger.data(), data_.data(), size_);
    data_ = std::move(larger);
  }

  Buffer<char> data_;
  std::size_t size_ = 0;
};

// Turns one thread's itemsets into bytes.
class Reporter {
 public:
  static constexpr std::size_t kMaxOptional = 7;

  Reporter() = default;
  Reporter(const Reporter&) = delete;
  Reporter& operator=(const Reporter&) = delete;
  virtual ~Reporter() = default;

  // Writes `chosen`, which is not empty, with each choice of `optional`, as when counting in binary. The
  // first `unchanged` of `chosen` are those of the last call.
  virtual void report(std::span<const Rank> chosen, std::size_t unchanged, std::span<const Rank> optional,
                      std::uint64_t count, ByteBuffer& out) = 0;
};

// What becomes of the itemsets of a search. With no reporters they are only counted.
struct Destination {
  std::function<std::unique_ptr<Reporter>()> make_reporter;
  // Gets the reporters' bytes, whole itemsets at a time, in order, from one thread at a time.
  std::function<void(std::string_view)> write;
};

// Calls `take` with what each Reporter::report was given, in order, from one thread at a time.
using TakeItemsets =
    std::function<void(std::span<const Rank> chosen, std::span<const Rank> optional, std::uint64_t)>;
Destination to_batches(TakeItemsets take);
// The same with the ranks and count of each itemset.
Destination to_callback(std::function<void(std::span<const Rank>, std::uint64_t)> take);

}  // namespace fb
