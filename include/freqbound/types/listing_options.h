#pragma once

#include <cstdint>
#include <optional>

namespace freqbound {

/// What another miner's output does not record.
struct ListingOptions {
  enum class Kind : std::uint8_t { frequent, closed };
  enum class Unit : std::uint8_t { count, percent, share };

  /// The number of rows that were mined. Needed unless the file lists the empty set.
  std::optional<std::uint64_t> rows{};
  /// The miner's threshold: every itemset with at least this count is in the file, or follows from it.
  std::optional<std::uint64_t> min_count{};
  /// Needed unless both kinds would mean the same.
  std::optional<Kind> kind{};
  /// What the numbers in the file are. Needed only if two readings fit.
  std::optional<Unit> unit{};

  /// Whether any was given.
  [[nodiscard]] bool any() const { return rows || min_count || kind || unit; }
};

}  // namespace freqbound
