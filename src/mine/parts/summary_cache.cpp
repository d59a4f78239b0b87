#include "mine/parts/summary_cache.h"

#include <algorithm>

#include "mine/summarize.h"

namespace fb {

const SummaryCache::View& SummaryCache::at(const Ranking& ranking, std::size_t max_size, const Run& run) {
  const auto is_known = [&](Item item) { return ranking_.ranks[item] != kNoRank; };
  if (summaries_.empty() || ranking_.min_count > ranking.min_count || summaries_.back().max_size < max_size ||
      !std::ranges::all_of(ranking.items, is_known)) {
    summaries_.push_back(summarize(rows_, ranking, max_size, run));
    ranking_ = ranking;
  }
  Ranking own = ranking;
  own.ranks.assign(ranking_.size(), kNoRank);
  for (Rank rank = 0; rank < own.size(); ++rank) {
    own.items[rank] = ranking_.ranks[ranking.items[rank]];
    own.ranks[own.items[rank]] = rank;
  }
  return views_.emplace_back(View{summaries_.back(), std::move(own)});
}

}  // namespace fb
