#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "freqbound/mine.h"

namespace freqbound {

/// Apriori's candidates of one size, and what the deduction rules say of them before they are counted.
struct Level {
  std::uint64_t size = 0;
  std::uint64_t candidates = 0;
  std::uint64_t frequent = 0;
  /// The lower bound reaches the threshold.
  std::uint64_t surely_frequent = 0;
  /// The upper bound does not.
  std::uint64_t surely_infrequent = 0;
  /// The bounds meet.
  std::uint64_t derived = 0;
  /// Between the bounds, in rows.
  double mean_width = 0;
  /// The width is at most 0.05%, or 0.1%, of the rows.
  std::uint64_t within_0_05_percent = 0;
  std::uint64_t within_0_1_percent = 0;
  /// Neither derived nor surely infrequent. A level with none needs no pass over the data.
  std::uint64_t counted = 0;
};

/// Runs Apriori with deduction. `rule_depth`, from 1, keeps to the rules that read subsets with at most that
/// many items less. Selection::require does not apply.
FREQBOUND_API std::vector<Level> mine_levels(const DataOrSummary& source, const Selection& selection,
                                             std::optional<std::uint64_t> rule_depth = {},
                                             const Control& control = {});

FREQBOUND_API void write_levels(const std::vector<Level>& levels, Format format, Sink& sink);

}  // namespace freqbound
