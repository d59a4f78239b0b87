#pragma once

#include <cstdint>
#include <span>

#include "base/run.h"
#include "mine/parts/tally.h"
#include "model/vocabulary.h"

namespace fb {

// Rows that are not in memory, and can only be gone through whole: chunks on a disk, or the partitions of a
// cluster. Counts add up over the parts.
class PartedRows {
 public:
  // What the cost of a pass depends on.
  struct Extent {
    std::uint64_t rows = 0;
    std::uint64_t entries = 0;
    std::uint64_t chunks = 0;
    std::uint64_t packed_bytes = 0;
    // How many count at the same time, and how long a pass takes whatever the data.
    std::uint64_t workers = 1;
    double idle_seconds = 0;
    // For the pairs of one pass.
    std::uint64_t memory = UINT64_MAX;
  };

  PartedRows() = default;
  PartedRows(const PartedRows&) = delete;
  PartedRows& operator=(const PartedRows&) = delete;
  virtual ~PartedRows() = default;

  [[nodiscard]] virtual Extent extent() const = 0;
  [[nodiscard]] virtual const Vocabulary& vocabulary() const = 0;
  // By item.
  [[nodiscard]] virtual std::span<const std::uint64_t> item_counts() const = 0;
  // Whether the vocabulary may lack items that are not frequent.
  [[nodiscard]] virtual bool omits_rare_items() const = 0;

  // Adds the counts of all the rows, except that it may leave out those below the ranking's threshold.
  virtual void pass(const Ranking& ranking, Tally& tally, const Run& run) const = 0;
};

}  // namespace fb
