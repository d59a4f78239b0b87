#include "mine/summary_view.h"

#include <algorithm>

namespace fb {
namespace {

class SummaryCounter final : public Counter {
 public:
  explicit SummaryCounter(std::shared_ptr<const SummaryView> view)
      : view_(std::move(view)), counts_(view_->make_counts()) {}

  void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) override {
    view_->items_of({&first, 1}, items_);
    for (const Rank partner : view_->partners().of(first)) {
      if (partner < first) continue;
      partners.push_back(partner);
      counts.push_back(view_->count_with(items_, partner, counts_));
    }
  }

  void count(std::span<const Rank> prefix, std::span<const Rank> /*partners*/,
             std::span<const Rank> candidates, std::uint64_t* counts) override {
    view_->items_of(prefix, items_);
    const std::span<const Rank> possible = view_->partners().of(prefix[0], prefix[1]);
    for (const Rank candidate : candidates)
      *counts++ =
          std::ranges::binary_search(possible, candidate) ? view_->count_with(items_, candidate, counts_) : 0;
  }

 private:
  std::shared_ptr<const SummaryView> view_;
  DerivedCounts counts_;
  std::vector<Item> items_;
};

}  // namespace

SummaryView::SummaryView(const Summary& summary, const Ranking& ranking, const Run& run)
    : summary_(summary), ranking_(ranking), run_(run), partners_(summary, ranking, run) {}

void SummaryView::items_of(std::span<const Rank> ranks, std::vector<Item>& items) const {
  items.clear();
  for (const Rank rank : ranks) items.push_back(ranking_.items[rank]);
  std::ranges::sort(items);
}

void SummaryView::insert(std::vector<Item>& items, Rank added) const {
  items.insert(std::ranges::lower_bound(items, ranking_.items[added]), ranking_.items[added]);
}

std::uint64_t SummaryView::count_with(std::vector<Item>& items, Rank added, DerivedCounts& counts) const {
  insert(items, added);
  const std::uint64_t count = counts.count(items);
  items.erase(std::ranges::lower_bound(items, ranking_.items[added]));
  return count >= ranking_.min_count ? count : 0;
}

CounterMaker summary_counters(const Summary& summary, const Ranking& ranking, const Run& run) {
  return [view = std::make_shared<const SummaryView>(summary, ranking, run)] {
    return std::make_unique<SummaryCounter>(view);
  };
}

}  // namespace fb
