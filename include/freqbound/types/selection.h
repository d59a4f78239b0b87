#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "freqbound/types/threshold.h"

namespace freqbound {

/// The default for Selection::max_results when results are written as they are found.
inline constexpr std::uint64_t kMaxWrittenResults = 1'000'000'000;
/// The default when they are held in memory.
inline constexpr std::uint64_t kMaxHeldResults = 50'000'000;

/// Which itemsets, or rules, a call is about. An item is named as a formula spells it, or plainly.
struct Selection {
  /// Data needs this or `top`. A summary's own threshold is the default, and a lower one is refused.
  Threshold threshold{};
  /// The highest threshold that gives at least this many results, so all that tie with the last are kept.
  /// They come by falling count.
  std::optional<std::uint64_t> top{};
  /// Leaves out results with more items.
  std::optional<std::uint64_t> max_size{};
  /// Keeps only results with all these items.
  std::vector<std::string> require{};
  /// Mines as if these items, or all the values of these columns, were in no row.
  std::vector<std::string> exclude{};
  /// More results than this is a StoppedError. Counting has no limit by default.
  std::optional<std::uint64_t> max_results{};
};

}  // namespace freqbound
