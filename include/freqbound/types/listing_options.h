#pragma once

#include <cstdint>
#include <optional>

namespace freqbound {

/// What a list of itemsets lacks, besides the sets below its threshold and those above its largest size.
enum class Omits : std::uint8_t {
  nothing,
  items,     ///< An item that it does not name may be frequent.
  itemsets,  ///< Any itemset that it does not list may be frequent.
};

/// What another miner's output does not record.
struct ListingOptions {
  enum class Kind : std::uint8_t { frequent, closed };
  enum class Unit : std::uint8_t { count, percent, share };

  /// The number of rows that were mined. Needed unless the file lists the empty set, or counts and supports.
  std::optional<std::uint64_t> rows{};
  /// The miner's threshold: every itemset with at least this count is in the file, or follows from it.
  std::optional<std::uint64_t> min_count{};
  /// That the file has all the itemsets of this kind. Without it, an item that is not named may be frequent.
  std::optional<Kind> kind{};
  /// What the numbers in the file are. Needed only if two readings fit.
  std::optional<Unit> unit{};
  /// The miner's limit on the size of an itemset, or 0 for none. Without it, nothing is assumed of itemsets
  /// that are larger than all in the file.
  std::optional<std::uint64_t> max_size{};

  /// Whether any was given.
  [[nodiscard]] bool any() const { return rows || min_count || kind || unit || max_size; }
};

/// How mine() made a list, which is what the absence of an itemset from it rests on.
struct ListingRecord {
  std::uint64_t rows = 0;
  std::uint64_t min_count = 0;
  ListingOptions::Kind kind = ListingOptions::Kind::frequent;
  Omits omits = Omits::nothing;
  std::optional<std::uint64_t> max_size{};
  /// How many it listed, and the sum of their counts modulo 2^64. They show a later change to the list.
  std::uint64_t itemsets = 0;
  std::uint64_t total_count = 0;
};

}  // namespace freqbound
