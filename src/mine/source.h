#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/run.h"
#include "mine/depth/frame.h"
#include "mine/levels/counter.h"
#include "model/dataset.h"
#include "model/summary.h"

namespace fb {

// What is mined: rows, or a summary of them, which must outlive this. Both give the same results in the same
// order.
class MiningSource {
 public:
  MiningSource(const Dataset& data, const Run& run);
  // Refuses a summary whose counts are not exact.
  explicit MiningSource(const Summary& summary);

  [[nodiscard]] const Vocabulary& vocabulary() const {
    return data_ != nullptr ? data_->vocabulary : summary_->vocabulary;
  }
  [[nodiscard]] std::uint64_t rows() const { return data_ != nullptr ? data_->rows() : summary_->rows(); }
  [[nodiscard]] bool is_summary() const { return summary_ != nullptr; }
  // The lowest threshold that it can answer.
  [[nodiscard]] std::uint64_t least_min_count() const { return data_ != nullptr ? 1 : summary_->min_count; }
  // By item.
  [[nodiscard]] std::span<const std::uint64_t> item_counts() const { return item_counts_; }

  // As if the excluded items were in no row. Refuses a threshold that is too low.
  [[nodiscard]] Ranking rank(std::uint64_t min_count, std::span<const Item> excluded) const;
  [[nodiscard]] Start start(const Ranking& ranking, Goal goal, std::span<const Rank> required,
                            const Run& run) const;
  [[nodiscard]] CounterMaker counters(const Ranking& ranking, const Run& run) const;

 private:
  const Dataset* data_ = nullptr;
  const Summary* summary_ = nullptr;
  std::vector<std::uint64_t> item_counts_;
};

}  // namespace fb
