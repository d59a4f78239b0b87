#pragma once

#include <ankerl/unordered_dense.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "mine/ranking.h"

namespace fb {

// Some higher ranks that occur with one rank, rising, and the counts of those pairs.
struct Partners {
  std::vector<Rank> ranks;
  std::vector<std::uint64_t> counts;
};

// The counts of the pairs whose lower rank is in a range, as they add up. Threads may add at the same time.
// If the counts outgrow the memory, the range ends sooner, and the rest is left to another pass.
class PairSums {
 public:
  PairSums(Rank begin, Rank ranks, std::uint64_t memory);

  [[nodiscard]] Rank begin() const { return begin_; }
  [[nodiscard]] Rank end() const { return end_; }

  void add(Rank first, const Partners& partners, std::uint64_t copies);
  // `least` is 1 or more.
  [[nodiscard]] Partners with_count(Rank first, std::uint64_t least) const;

 private:
  // A hash table, until a count for every higher rank takes no more room.
  struct Row {
    ankerl::unordered_dense::map<Rank, std::uint64_t> sparse;
    std::vector<std::uint64_t> dense;

    [[nodiscard]] std::uint64_t bytes() const;
  };
  static constexpr std::size_t kLocks = 64;

  void shed();

  Rank begin_;
  Rank ranks_;
  std::atomic<Rank> end_;
  std::uint64_t memory_;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::vector<Row> rows_;
  std::vector<std::mutex> locks_{kLocks};
  std::mutex shedding_;
};

}  // namespace fb
