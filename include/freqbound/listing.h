#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "freqbound/summary.h"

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

/// Reads another miner's complete list of frequent or closed itemsets: lines like `1 5 7 (42)` or
/// `a b #SUP: 42`, mlxtend's CSV, or our own output. If some support is rounded so that several counts fit,
/// the summary is of Kind::rounded. Counts that no data has are an InconsistentError.
FREQBOUND_API Summary import_listing(const std::string& path, const ListingOptions& options,
                                     const Control& control = {});

/// Whether a regular file begins as such a list does. False for a pipe, which can be read only once.
FREQBOUND_API bool is_listing_file(const std::string& path);

}  // namespace freqbound
