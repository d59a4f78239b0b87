#include "mine/depth/summary_frame.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "mine/summary_view.h"

namespace fb {
namespace {

constexpr std::uint64_t kWorkPerCount = 150;

// An item that may be frequent with the frame's set.
struct Live {
  Rank rank;
  // 0 if it is outside, and otherwise one more than its place among the branches.
  std::uint32_t order;
  // The count with the set. For an outside item it may be that with an earlier set, which is no less.
  std::uint64_t count = 0;
};

struct SummaryScratch final : Scratch {
  static constexpr Frame::Kind kKind = Frame::Kind::summary;

  explicit SummaryScratch(const SummaryView& view) : counts(view.make_counts()) {}

  DerivedCounts counts;
  std::vector<std::span<const Rank>> partners;
  std::vector<Live> candidates;
  std::vector<Live> perfect;
  std::vector<Item> items;
};

// Calls `visit` for those of `live` that are among `partners`. Both rise, and either may be far the longer.
template <class Visit>
void for_each_partner(std::span<const Live> live, std::span<const Rank> partners, Visit visit) {
  auto item = live.begin();
  auto partner = partners.begin();
  const auto gallop = [](auto first, auto last, Rank rank, auto rank_of) {
    std::ptrdiff_t step = 1;
    for (; step < last - first && std::invoke(rank_of, first[step]) < rank; step *= 2) first += step;
    return std::ranges::lower_bound(first, first + std::min(step, last - first), rank, {}, rank_of);
  };
  while (item != live.end() && partner != partners.end()) {
    if (item->rank < *partner) {
      item = gallop(item, live.end(), *partner, &Live::rank);
    } else if (*partner < item->rank) {
      partner = gallop(partner, partners.end(), item->rank, std::identity());
    } else {
      visit(*item++);
    }
  }
}

class SummaryFrame final : public Frame {
 public:
  static constexpr Kind kKind = Kind::summary;

  const Frame* open(std::size_t branch, Workspace& space) const override {
    SummaryScratch& scratch = space.scratch<SummaryScratch>(*view);
    const Branch& taken = branches_[branch];
    scratch.candidates.clear();
    find_partners(taken.rank, scratch.partners);
    for_each_partner(live_, scratch.partners.front(), [&](Live item) {
      if (item.order > branch + 1) {
        scratch.candidates.push_back(item);
      } else if (space.goal != Goal::frequent) {
        scratch.candidates.push_back({item.rank, 0, item.count});
      }
    });
    for (const std::span<const Rank> partners : std::span(scratch.partners).subspan(1)) {
      std::size_t kept = 0;
      for_each_partner(scratch.candidates, partners, [&](Live item) { scratch.candidates[kept++] = item; });
      scratch.candidates.resize(kept);
    }
    SummaryFrame& next = space.next_frame<SummaryFrame>();
    if (next.view != view) next.view = view;
    next.items = items;
    view->insert(next.items, taken.rank);
    next.count = taken.count;
    return next.fill(scratch, space) ? &next : nullptr;
  }
  [[nodiscard]] Kind kind() const override { return kKind; }

  // From the candidates in `scratch`, once the public members are set. False if one that is outside is
  // perfect.
  bool fill(SummaryScratch& scratch, Workspace& space) {
    space.work += kWorkPerCount * scratch.candidates.size();
    live_.clear();
    branches_.clear();
    scratch.perfect.clear();
    for (Live item : scratch.candidates) {
      // An outside item that is too rare to be perfect need not be counted yet.
      if (item.order != 0 || item.count >= count)
        item.count = view->count_with(items, item.rank, scratch.counts);
      const std::uint64_t together = item.count;
      if (together == count) {
        if (item.order == 0) return false;
        scratch.perfect.push_back(item);
      } else if (together != 0) {
        if (item.order != 0)
          branches_.push_back({item.rank, static_cast<std::uint32_t>(live_.size()), together});
        live_.push_back(item);
      }
    }
    std::ranges::sort(scratch.perfect, {}, &Live::order);
    for (const Live item : scratch.perfect) space.perfect().push(item.rank);
    std::ranges::sort(branches_, {}, [&](const Branch& branch) {
      return std::pair(branch.count, live_[branch.slot].order);
    });
    for (std::uint32_t i = 0; i < branches_.size(); ++i) live_[branches_[i].slot].order = i + 1;
    branches = branches_;
    if (space.goal == Goal::maximal) look_ahead(scratch, space);
    return true;
  }

  std::shared_ptr<const SummaryView> view;
  // The set without its perfect items, which change no count.
  std::vector<Item> items;

 private:
  // Lists that hold every item that is frequent with the set and `added`, shortest first.
  void find_partners(Rank added, std::vector<std::span<const Rank>>& lists) const {
    // Deeper down, few items are left to rule out.
    constexpr std::size_t kMostItems = 3;
    lists.clear();
    if (items.empty() || items.size() > kMostItems) return lists.push_back(view->partners().of(added));
    for (const Item item : items) lists.push_back(view->partners().of(view->rank_of(item), added));
    // The order of ties changes no result, since the lists are only intersected.
    std::ranges::sort(lists, {}, [](std::span<const Rank> list) { return list.size(); });
  }

  // As BitsetFrame does.
  void look_ahead(SummaryScratch& scratch, Workspace& space) {
    wanted = false;
    scratch.items = items;
    std::uint64_t together = count;
    for (std::size_t first = branches_.size(); first > 0; --first) {
      together = view->count_with(scratch.items, branches_[first - 1].rank, scratch.counts);
      if (together == 0) {
        branches = branches.first(first + 1);
        return;
      }
      view->insert(scratch.items, branches_[first - 1].rank);
    }
    branches = {};
    wanted = std::none_of(live_.rbegin(), live_.rend(), [&](Live item) {
      return item.order == 0 && view->count_with(scratch.items, item.rank, scratch.counts) != 0;
    });
    count = together;
    for (const Branch& branch : branches_) space.perfect().push(branch.rank);
  }

  // By rising rank.
  std::vector<Live> live_;
  std::vector<Branch> branches_;
};

}  // namespace

Start start_on_summary(const Summary& summary, const Ranking& ranking, Goal goal,
                       std::span<const Rank> required, const Run& run) {
  Workspace space(goal, ranking);

  SummaryFrame& first = space.next_frame<SummaryFrame>();
  first.view = std::make_shared<const SummaryView>(summary, ranking, run);
  SummaryScratch& scratch = space.scratch<SummaryScratch>(*first.view);
  first.view->items_of(required, first.items);
  first.count = scratch.counts.count(first.items);
  if (first.count < ranking.min_count) return {};
  for (Rank rank = 0; rank < ranking.size(); ++rank) {
    if (!std::ranges::contains(required, rank)) scratch.candidates.push_back({rank, rank + 1});
  }
  first.fill(scratch, space);
  return start_at(first, required, space);
}

}  // namespace fb
