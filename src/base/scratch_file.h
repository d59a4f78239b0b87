#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace fb {

// Disk space for what does not fit in memory, in $TMPDIR or else /var/tmp, since /tmp is often memory itself.
// The file has no name, so no copy of the data outlives the process, however that ends.
class ScratchFile {
 public:
  struct Extent {
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  Extent append(std::string_view bytes);
  // Threads may read at the same time.
  [[nodiscard]] std::string read(Extent extent) const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  [[noreturn]] void fail_to(std::string_view verb) const;

  std::string folder_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

}  // namespace fb
