// An answer to Problem 1 of Bykowski, Seppänen and Hollmén: what to store in a given space. No set is worth
// more than its subsets, so the best N are closed under subsets, and a level-wise search finds them. It runs
// twice. The first search finds the cutoff, which rises as better sets turn up. The second keeps the sets
// above it and measures the tolerances on those that it turns down, so these hold however worth is judged.
#include "mine/budget/within_budget.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "deduce/left_out.h"
#include "mine/budget/pair_counter.h"
#include "mine/levels/levelwise.h"
#include "mine/levels/row_counter.h"
#include "mine/summarize.h"
#include "mine/too_many.h"

namespace fb {
namespace {

using Tolerances = decltype(Summary::tolerances);

// Takes a little off a key, by an amount that depends only on the set. Sets of equal worth would otherwise
// all fall together, and leave the budget unspent.
WorthKey untied(WorthKey key, std::span<const Rank> set) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  constexpr int kBits = 14;
  std::uint64_t hash = 0;
  for (const Rank rank : set) hash = (std::rotl(hash, 23) + rank + 1) * kGoldenRatio;
  const auto cut = static_cast<WorthKey>(hash >> (64 - kBits));
  return key > cut ? key - cut : 0;
}

WorthKey item_key(const Contest& contest, Rank rank) {
  return untied(key_of_worth(contest.worth.of_item(rank)), {&rank, 1});
}

// A kept set's mark is its key.
class WorthSieve final : public Sieve {
 public:
  WorthSieve(Contest& contest, Tolerances& tolerances) : contest_(contest), tolerances_(tolerances) {}

  void sift(const Lattice& lattice, Counter& counter, Brood& brood) override {
    const WorthKey cutoff = contest_.cutoff.key();
    if (!brood.prefix.empty()) drop_outbid(lattice, brood, cutoff);
    if (brood.last_ranks.empty()) return;
    if (!brood.counted()) counter.count(brood.prefix, brood.partners, brood.last_ranks, brood.counts.data());
    set_ = brood.prefix;
    set_.push_back(0);
    if (cells_.size() != std::size_t{1} << set_.size()) {
      rules_ = RuleSet(set_.size(), kAllRules);
      nodes_.resize(rules_.subsets().size());
      cells_.resize(rules_.subsets().size());
    }
    keys_.clear();
    keep_if(brood, [&](std::size_t i) { return judge(lattice, brood, i, cutoff); });
    // The items were offered before the search began.
    if (!contest_.cutoff.settled() && set_.size() > 1) contest_.cutoff.offer(keys_);
  }

 private:
  template <class Keep>
  static void keep_if(Brood& brood, Keep keep) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < brood.last_ranks.size(); ++i) {
      if (!keep(i)) continue;
      brood.last_ranks[kept] = brood.last_ranks[i];
      brood.counts[kept] = brood.counts[i];
      brood.marks[kept] = brood.marks[i];
      brood.subsets[kept++] = brood.subsets[i];
    }
    brood.last_ranks.resize(kept);
  }

  // Marks each candidate with the least key of its subsets, and drops it if that has fallen behind.
  static void drop_outbid(const Lattice& lattice, Brood& brood, WorthKey cutoff) {
    keep_if(brood, [&](std::size_t i) {
      brood.marks[i] = Brood::kLast;
      for (const Node subset : std::span(brood.subsets[i], brood.set_size()))
        brood.marks[i] = std::min(brood.marks[i], lattice.mark(subset));
      return brood.marks[i] > cutoff;
    });
  }

  bool judge(const Lattice& lattice, Brood& brood, std::size_t i, WorthKey cutoff) {
    set_.back() = brood.last_ranks[i];
    if (set_.size() == 2 && contest_.exclusive(set_[0], set_[1])) return false;
    lattice.gather(rules_, brood.subsets[i], set_.size(), nodes_.data(), cells_.data());
    const CountRange range = rules_.range(cells_);
    if (range.pinned()) return false;
    const auto count = static_cast<std::int64_t>(brood.counts[i]);
    const WorthKey key =
        set_.size() == 1 ? item_key(contest_, set_[0]) : set_key(range, count, brood.marks[i], cutoff);
    if (key <= cutoff) return false;
    keys_.push_back(key);
    // A count at an end of its range leaves a cell empty, and that makes every superset derivable.
    brood.marks[i] = count == range.lower || count == range.upper ? Brood::kLast : key;
    return true;
  }

  // Any key that is not above the cutoff may come out as 0.
  WorthKey set_key(CountRange range, std::int64_t count, WorthKey ceiling, WorthKey cutoff) {
    // An expected count is rounded up, which would tie all the pairs of rare items that never meet.
    const double chance = set_.size() == 2 && count == 0 ? contest_.chance_count(set_[0], set_[1]) : 1;
    const auto key_with = [&](std::int64_t expected, std::int64_t surprise) {
      const Prospect prospect{static_cast<double>(range.upper - range.lower), static_cast<double>(expected),
                              chance < 1 ? chance : static_cast<double>(surprise)};
      // It may tie with a subset: keeping that without a surprising superset would spoil a tolerance.
      return std::min(ceiling, untied(key_of_worth(contest_.worth.of_set(set_, prospect)), set_));
    };
    const bool settled = contest_.cutoff.settled();
    if (!settled && key_with(range.upper, std::max(count - range.lower, range.upper - count)) <= cutoff)
      return 0;
    const std::int64_t expected = expected_count(cells_, range);
    const WorthKey key = key_with(expected, std::abs(count - expected));
    if (settled && key <= cutoff) {
      widen(tolerances_[{set_.size(), contest_.worth.grade(set_)}],
            {static_cast<std::uint64_t>(std::max<std::int64_t>(expected - count, 0)),
             static_cast<std::uint64_t>(std::max<std::int64_t>(count - expected, 0))});
    }
    return key;
  }

  Contest& contest_;
  Tolerances& tolerances_;
  std::vector<Rank> set_;
  RuleSet rules_{1, kAllRules};
  std::vector<Node> nodes_;
  std::vector<std::int64_t> cells_;
  std::vector<WorthKey> keys_;
};

// The sets above the cutoff, as ranks, and with a settled cutoff their tolerances.
std::pair<ItemsetTree, Tolerances> search(Contest& contest, const CounterMaker& count_rows, const Run& run) {
  // An item in every row makes no pair that is not derivable.
  Entrants entrants;
  for (Rank rank = contest.ranking.size(); rank-- > 0;) {
    if (item_key(contest, rank) > contest.cutoff.key() && contest.ranking.counts[rank] < contest.ranking.rows)
      entrants[contest.worth.grade(rank)].push_back(rank);
  }
  std::vector<Tolerances> by_thread(run.threads());
  std::vector<std::unique_ptr<Sieve>> sieves;
  sieves.reserve(by_thread.size());
  for (Tolerances& own : by_thread) sieves.push_back(std::make_unique<WorthSieve>(contest, own));
  Ranking any_count = contest.ranking;
  any_count.min_count = 0;
  const CounterMaker make_counter = [&] { return count_pairs_that_matter(count_rows(), contest, entrants); };
  Lattice lattice(any_count.rows);
  extend_levels(lattice, any_count, make_counter, sieves, {}, run);
  Tolerances tolerances;
  for (const Tolerances& own : by_thread) {
    for (const auto& [sets, tolerance] : own) widen(tolerances[sets], tolerance);
  }
  return {std::move(lattice).take_tree(), std::move(tolerances)};
}

// Names the items that have a set of their own, numbers them in order, and bounds the rest.
void name_stored_items(Summary& summary, const Contest& contest) {
  const Ranking& ranking = contest.ranking;
  ItemsetTree& tree = summary.sets;
  Ranking stored;
  std::vector<Item> numbers(ranking.size());
  for (Rank rank = 0; rank < ranking.size(); ++rank) {
    numbers[rank] = stored.size();
    if (tree.child(ItemsetTree::kRoot, rank)) {
      stored.items.push_back(ranking.items[rank]);
      summary.grades.push_back(contest.worth.grade(rank));
    } else {
      summary.min_count = ranking.counts[rank] + 1;
    }
  }
  for (Item& item : std::span(tree.last_item).subspan(1)) item = numbers[item];
  summary.vocabulary = frequent_vocabulary(contest.vocabulary, stored);
}

}  // namespace

Summary summarize_within_budget(const Dataset& data, const BudgetRequest& request, const Run& run) {
  Ranking ranking = rank_items(data.vocabulary, count_items(data, run), data.rows(), request.min_item_count);
  // The counters are to report every pair that occurs.
  ranking.min_count = 1;
  const CounterMaker count_rows = row_counters(data, ranking, run);
  Contest contest{data.vocabulary, ranking, Worth(ranking, request.workload), Cutoff(request.itemsets)};
  std::vector<WorthKey> item_keys(ranking.size());
  for (Rank rank = 0; rank < ranking.size(); ++rank) item_keys[rank] = item_key(contest, rank);
  contest.cutoff.offer(item_keys);

  Summary summary;
  summary.kind = Summary::Kind::budget;
  summary.min_count = request.min_item_count;
  try {
    // The search meets the rarest items first. A trial on the commonest spares it most of their pairs.
    const auto commonest = static_cast<Rank>(3 * std::sqrt(static_cast<double>(request.itemsets)));
    if (ranking.size() > 2 * commonest) {
      contest.first_paired = ranking.size() - commonest;
      search(contest, count_rows, run);
      contest.first_paired = 0;
      contest.cutoff.forget_offers();
      contest.cutoff.offer(item_keys);
    }
    search(contest, count_rows, run);
    contest.cutoff.settle();
    std::tie(summary.sets, summary.tolerances) = search(contest, count_rows, run);
  } catch (const TooManyResults& error) {
    fail<StoppedError>("{} while choosing among them; lower the budget", error.what());
  }
  name_stored_items(summary, contest);
  return summary;
}

}  // namespace fb
