#pragma once

#include <cstdint>
#include <string_view>

namespace fb {

// How much memory the rows of a data set, and the work on them, may take.
class MemoryLimit {
 public:
  // No limit.
  MemoryLimit() = default;
  // A size such as 1G or 500MB; "auto", for what this process can have; or nothing, for no limit.
  explicit MemoryLimit(std::string_view text);

  [[nodiscard]] std::uint64_t bytes() const;
  // Whether rows that take this much can be mined in memory, which needs several times as much.
  [[nodiscard]] bool holds(std::uint64_t row_bytes) const;

 private:
  static constexpr std::uint64_t kAutomatic = 0;

  std::uint64_t bytes_ = UINT64_MAX;
};

}  // namespace fb
