#include "io/byte_stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/errors.h"
#include "io/decompress.h"

namespace fb {
namespace {

class FileStream final : public ByteStream {
 public:
  FileStream(const std::string& path, const Run& run)
      : name_(display_name(path)),
        run_(run),
        owned_(path != "-"),
        descriptor_(owned_ ? ::open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
    if (descriptor_ < 0 && errno == EINTR) run.throw_if_stopped();
    if (descriptor_ < 0) fail_reading();
    struct stat status{};
    regular_ = ::fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode);
    if (regular_) size_ = static_cast<std::uint64_t>(status.st_size);
  }
  ~FileStream() override {
    if (owned_) ::close(descriptor_);
  }

  [[nodiscard]] std::uint64_t size_hint() const override { return size_; }
  [[nodiscard]] std::uint64_t least_size() const override { return size_; }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    constexpr int kPollMilliseconds = 50;
    while (true) {
      if (run_.interrupted()) run_.throw_if_stopped();
      // A silent pipe must not hold up Ctrl-C or the time limit.
      pollfd waiting{descriptor_, POLLIN, 0};
      if (!regular_ && ::poll(&waiting, 1, kPollMilliseconds) <= 0) {
        run_.throw_if_stopped();
        continue;
      }
      const ssize_t got = ::read(descriptor_, into, size);
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR && errno != EAGAIN) fail_reading();
    }
  }

  [[noreturn]] void fail_reading() const {
    fail<FileError>("cannot read {}: {}", name_, std::generic_category().message(errno));
  }

  std::string name_;
  const Run& run_;
  bool owned_;
  int descriptor_;
  bool regular_ = false;
  std::uint64_t size_ = 0;
};

class MemoryStream final : public ByteStream {
 public:
  explicit MemoryStream(std::string_view bytes) : left_(bytes), size_(bytes.size()) {}
  explicit MemoryStream(std::string bytes) : owned_(std::move(bytes)), left_(owned_), size_(owned_.size()) {}
  [[nodiscard]] std::uint64_t size_hint() const override { return size_; }

 private:
  std::size_t read_some(char* into, std::size_t size) override {
    const std::size_t given = left_.copy(into, size);
    left_.remove_prefix(given);
    return given;
  }

  std::string owned_;
  std::string_view left_;
  std::uint64_t size_;
};

}  // namespace

std::size_t ByteStream::fill(char* into, std::size_t size) {
  std::size_t given = 0;
  while (given < size && !ended_) {
    const std::size_t got = read_some(into + given, size - given);
    ended_ = got == 0;
    given += got;
  }
  return given;
}

std::size_t ByteStream::read(char* into, std::size_t size) {
  const std::size_t given = peeked_.copy(into, size, peeked_used_);
  peeked_used_ += given;
  return given + fill(into + given, size - given);
}

std::string_view ByteStream::peek(std::size_t size) {
  peeked_.erase(0, peeked_used_);
  peeked_used_ = 0;
  if (const std::size_t held = peeked_.size(); held < size && !ended_) {
    peeked_.resize(size);
    peeked_.resize(held + fill(peeked_.data() + held, size - held));
  }
  return std::string_view(peeked_).substr(0, size);
}

std::string ByteStream::read_all(std::string_view name, std::uint64_t limit) {
  constexpr std::uint64_t kSmallestStep = 4096;
  constexpr std::uint64_t kLargestStep = std::uint64_t{16} << 20;
  const auto check = [&](std::uint64_t size) {
    if (size > limit) fail("{}: a file of this kind may hold at most {} MB", name, limit >> 20);
  };
  check(least_size());
  std::string bytes;
  bytes.reserve(std::min(size_hint(), limit) + kSmallestStep);
  std::size_t step = std::clamp(size_hint() + 1, kSmallestStep, kLargestStep);
  for (bool more = true; more && bytes.size() < limit; step = std::min(2 * step, kLargestStep)) {
    const std::size_t held = bytes.size();
    step = std::min(step, limit - held);
    // Room that doubles past the limit would be wasted, and might not be had.
    if (held + step > bytes.capacity() && bytes.capacity() > limit / 4) bytes.reserve(limit);
    bytes.resize(held + step);
    const std::size_t got = read(bytes.data() + held, step);
    bytes.resize(held + got);
    more = got == step;
  }
  check(bytes.size() + peek(1).size());
  return bytes;
}

std::string display_name(const std::string& path) { return path == "-" ? "standard input" : path; }

std::unique_ptr<ByteStream> open_bytes(const std::string& path, const Run& run) {
  run.announce_reading(path);
  std::unique_ptr<ByteStream> file = std::make_unique<FileStream>(path, run);
  const std::string_view start = file->peek(4);
  if (start.starts_with("\x1F\x8B"))
    return decompress(std::move(file), Compression::gzip, display_name(path));
  // pzstd opens with a frame that decoders skip.
  if (start == "\x28\xB5\x2F\xFD" || start == "\x50\x2A\x4D\x18")
    return decompress(std::move(file), Compression::zstd, display_name(path));
  return file;
}

std::unique_ptr<ByteStream> memory_stream(std::string_view bytes) {
  return std::make_unique<MemoryStream>(bytes);
}

std::unique_ptr<ByteStream> owning_stream(std::string bytes) {
  return std::make_unique<MemoryStream>(std::move(bytes));
}

}  // namespace fb
