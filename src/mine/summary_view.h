#pragma once

#include <span>
#include <vector>

#include "deduce/derived_counts.h"
#include "mine/frequent_partners.h"
#include "mine/levels/counter.h"
#include "mine/ranking.h"

namespace fb {

// A non-derivable summary in terms of ranks, at the ranking's threshold. All three must outlive it.
class SummaryView {
 public:
  SummaryView(const Summary& summary, const Ranking& ranking, const Run& run);

  // One for each thread.
  [[nodiscard]] DerivedCounts make_counts() const { return {summary_, run_}; }
  [[nodiscard]] const FrequentPartners& partners() const { return partners_; }
  [[nodiscard]] Rank rank_of(Item item) const { return ranking_.ranks[item]; }

  // The summary's items for these ranks, rising.
  void items_of(std::span<const Rank> ranks, std::vector<Item>& items) const;
  // The count of `items` with one more, if that is frequent, and otherwise 0. `items` is left as it was.
  std::uint64_t count_with(std::vector<Item>& items, Rank added, DerivedCounts& counts) const;
  void insert(std::vector<Item>& items, Rank added) const;

 private:
  const Summary& summary_;
  const Ranking& ranking_;
  const Run& run_;
  FrequentPartners partners_;
};

CounterMaker summary_counters(const Summary& summary, const Ranking& ranking, const Run& run);

}  // namespace fb
