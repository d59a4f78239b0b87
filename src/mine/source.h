#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/run.h"
#include "mine/depth/frame.h"
#include "mine/levels/counter.h"
#include "mine/parts/summary_cache.h"
#include "model/dataset.h"
#include "model/summary.h"

namespace fb {

// What is mined: rows in memory or a summary, which must outlive this, or rows in parts. All give the same
// results in the same order.
class MiningSource {
 public:
  MiningSource(const Dataset& data, const Run& run);
  // Refuses a summary whose counts are not exact.
  explicit MiningSource(const Summary& summary);
  // No search may want results larger than `max_size`.
  MiningSource(std::unique_ptr<const PartedRows> parts, std::size_t max_size);

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] bool is_summary() const { return summary_ != nullptr; }
  [[nodiscard]] bool omits_rare_items() const {
    return is_summary() || (parts_ && parts_->omits_rare_items());
  }
  // The lowest threshold that it can answer.
  [[nodiscard]] std::uint64_t least_min_count() const { return is_summary() ? summary_->min_count : 1; }
  // By item.
  [[nodiscard]] std::span<const std::uint64_t> item_counts() const { return item_counts_; }

  // As if the excluded items were in no row. Refuses a threshold that is too low.
  [[nodiscard]] Ranking rank(std::uint64_t min_count, std::span<const Item> excluded) const;
  [[nodiscard]] Start start(const Ranking& ranking, Goal goal, std::span<const Rank> required,
                            const Run& run) const;
  [[nodiscard]] CounterMaker counters(const Ranking& ranking, const Run& run) const;
  [[nodiscard]] Summary summarize(const Ranking& ranking, const Run& run) const;

 private:
  const Dataset* data_ = nullptr;
  const Summary* summary_ = nullptr;
  std::unique_ptr<const PartedRows> parts_;
  mutable std::optional<SummaryCache> summaries_;
  std::size_t max_size_ = SIZE_MAX;
  const Vocabulary& vocabulary_;
  std::uint64_t rows_;
  std::vector<std::uint64_t> item_counts_;
};

}  // namespace fb
