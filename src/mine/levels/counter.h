#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "mine/ranking.h"

namespace fb {

// The one step of a level-wise search that touches the data. What stands behind it may be rows in memory, a
// summary, or anything else that can count. It serves one thread, and is fastest when prefixes come in order.
class Counter {
 public:
  Counter() = default;
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  virtual ~Counter() = default;

  // Appends the higher ranks that make a frequent pair with `first`, in rising order, and the pairs' counts.
  virtual void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) = 0;

  // counts[i] = the count of `prefix` with candidates[i]; any value below the threshold if that is not
  // frequent. `prefix` has two or more ranks, rising, and the candidates are higher. `partners` lists, the
  // same way in each call, every rank that follows prefix[0] in any call.
  virtual void count(std::span<const Rank> prefix, std::span<const Rank> partners,
                     std::span<const Rank> candidates, std::uint64_t* counts) = 0;
};

// Makes a Counter for each thread.
using CounterMaker = std::function<std::unique_ptr<Counter>()>;

}  // namespace fb
