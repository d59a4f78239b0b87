#include "mine/source.h"

#include "base/errors.h"
#include "base/number_text.h"
#include "mine/depth/list_frame.h"
#include "mine/depth/summary_frame.h"
#include "mine/levels/row_counter.h"
#include "mine/summarize.h"
#include "mine/summary_view.h"

namespace fb {

MiningSource::MiningSource(const Dataset& data, const Run& run)
    : data_(&data), vocabulary_(data.vocabulary), rows_(data.rows()), item_counts_(count_items(data, run)) {}

MiningSource::MiningSource(std::unique_ptr<const PartedRows> parts, std::size_t max_size)
    : parts_(std::move(parts)),
      summaries_(*parts_),
      max_size_(max_size),
      vocabulary_(parts_->vocabulary()),
      rows_(parts_->extent().rows),
      item_counts_(parts_->item_counts().begin(), parts_->item_counts().end()) {}

MiningSource::MiningSource(const Summary& summary)
    : summary_(&summary),
      vocabulary_(summary.vocabulary),
      rows_(summary.rows()),
      item_counts_(summary.vocabulary.items.size()) {
  if (summary.kind == Summary::Kind::budget) {
    fail(
        "a budget summary need not hold every frequent itemset, so a list from it could be short; mine the "
        "data or a summary made with --min-support, or ask `bound` about the itemsets that you want");
  }
  if (summary.kind != Summary::Kind::non_derivable) {
    fail(
        "the counts of these itemsets are not exact, so they can be bounded but not mined; "
        "have the other miner write counts, or supports with more digits");
  }
  const ItemsetTree& tree = summary.sets;
  for (ItemsetTree::Node node = tree.first_child[0]; node < tree.first_child[1]; ++node)
    item_counts_[tree.last_item[node]] = tree.count[node];
}

Ranking MiningSource::rank(std::uint64_t min_count, std::span<const Item> excluded) const {
  if (min_count < least_min_count()) {
    fail(
        "the summary was made at minimum count {}, so it cannot tell what is frequent at the lower count {}; "
        "raise the threshold, or mine the data",
        grouped_text(least_min_count()), grouped_text(min_count));
  }
  std::vector<std::uint64_t> counts = item_counts_;
  for (const Item item : excluded) counts[item] = 0;
  return rank_items(vocabulary(), counts, rows(), min_count);
}

Start MiningSource::start(const Ranking& ranking, Goal goal, std::span<const Rank> required,
                          const Run& run) const {
  if (summaries_) {
    // Whether a set is closed or maximal depends on the sets with one item more.
    const std::size_t needed = goal == Goal::frequent || max_size_ == SIZE_MAX ? max_size_ : max_size_ + 1;
    const SummaryCache::View& view = summaries_->at(ranking, needed, run);
    return start_on_summary(view.summary, view.ranking, goal, required, run);
  }
  return data_ != nullptr ? start_on_rows(*data_, ranking, goal, required)
                          : start_on_summary(*summary_, ranking, goal, required, run);
}

CounterMaker MiningSource::counters(const Ranking& ranking, const Run& run) const {
  if (summaries_) {
    const SummaryCache::View& view = summaries_->at(ranking, max_size_, run);
    return summary_counters(view.summary, view.ranking, run);
  }
  return data_ != nullptr ? row_counters(*data_, ranking, run) : summary_counters(*summary_, ranking, run);
}

Summary MiningSource::summarize(const Ranking& ranking, const Run& run) const {
  return parts_ ? fb::summarize(*parts_, ranking, SIZE_MAX, run)
                : fb::summarize(vocabulary_, ranking, counters(ranking, run), run);
}

}  // namespace fb
