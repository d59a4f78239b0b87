#include "mine/frequent_partners.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace fb {
namespace {

using Node = ItemsetTree::Node;

// Calls visit(child, its rank) for the frequent children of a set.
template <class Visit>
void for_each_child(const ItemsetTree& tree, const Ranking& ranking, Node parent, Visit visit) {
  for (Node child = tree.first_child[parent]; child < tree.first_child[parent + 1]; ++child) {
    const Rank rank = ranking.ranks[tree.last_item[child]];
    if (tree.count[child] >= ranking.min_count && rank != kNoRank) visit(child, rank);
  }
}

// Calls visit(pair, a, b) for the frequent pairs that are stored.
template <class Visit>
void for_each_pair(const ItemsetTree& tree, const Ranking& ranking, Visit visit) {
  for_each_child(tree, ranking, ItemsetTree::kRoot, [&](Node single, Rank a) {
    for_each_child(tree, ranking, single, [&](Node pair, Rank b) { visit(pair, a, b); });
  });
}

}  // namespace

FrequentPartners::FrequentPartners(const Summary& summary, const Ranking& ranking, const Run& run) {
  list_pairs(summary.sets, ranking);
  list_triples(summary.sets, ranking, run);
}

std::span<const Rank> FrequentPartners::of(Rank a, Rank b) const {
  if (thirds_.starts.empty()) return of(b);
  const std::optional<std::uint32_t> pair = pair_number(a, b);
  return pair ? thirds_[*pair] : std::span<const Rank>();
}

std::optional<std::uint32_t> FrequentPartners::pair_number(Rank a, Rank b) const {
  if (a > b) std::swap(a, b);
  const std::span<const Rank> partners = of(a);
  const auto place = std::ranges::lower_bound(partners, b);
  if (place == partners.end() || *place != b) return std::nullopt;
  return static_cast<std::uint32_t>(&*place - partners_.ranks.data());
}

void FrequentPartners::list_pairs(const ItemsetTree& tree, const Ranking& ranking) {
  std::vector<Lists::Entry> entries;
  const auto add = [&](Rank a, Rank b) { entries.insert(entries.end(), {{a, b}, {b, a}}); };
  for_each_pair(tree, ranking, [&](Node, Rank a, Rank b) { add(a, b); });
  // A frequent pair is derivable only if one of its items is in every row.
  for (Rank rank = 0; rank < ranking.size(); ++rank) {
    for (Rank other = 0; ranking.counts[rank] == ranking.rows && other < rank; ++other) add(rank, other);
  }
  partners_.assign(ranking.size(), entries);
}

// A frequent triple that is not stored has the count of a lower bound, which is [ab] + [ac] - [a] for one of
// its items a.
void FrequentPartners::list_triples(const ItemsetTree& tree, const Ranking& ranking, const Run& run) {
  std::vector<Lists::Entry> entries;
  const auto add = [&](Rank a, Rank b, Rank third) {
    if (const std::optional<std::uint32_t> pair = pair_number(a, b)) entries.push_back({*pair, third});
  };
  const auto add_triple = [&](Rank a, Rank b, Rank c) { add(a, b, c), add(a, c, b), add(b, c, a); };

  std::size_t room = tree.itemsets();
  std::vector<std::vector<std::pair<std::uint64_t, Rank>>> pairs_of(ranking.size());
  for_each_pair(tree, ranking, [&](Node pair, Rank a, Rank b) {
    pairs_of[a].emplace_back(tree.count[pair], b);
    pairs_of[b].emplace_back(tree.count[pair], a);
  });
  for (Rank a = 0; a < ranking.size(); ++a) {
    auto& pairs = pairs_of[a];
    for (Rank b = ranking.size(); b-- > 0;) {
      if (ranking.counts[b] != ranking.rows) break;
      if (b != a) pairs.emplace_back(ranking.counts[a], b);
    }
    std::ranges::sort(pairs, std::greater());
    for (std::size_t b = 1; b < pairs.size(); ++b) {
      for (std::size_t c = 0;
           c < b && pairs[b].first + pairs[c].first >= ranking.counts[a] + ranking.min_count; ++c) {
        if (room-- == 0) return;
        add_triple(a, pairs[b].second, pairs[c].second);
      }
    }
  }
  for_each_pair(tree, ranking, [&](Node pair, Rank a, Rank b) {
    for_each_child(tree, ranking, pair, [&](Node, Rank c) { add_triple(a, b, c); });
    if (pair % 1024 == 0) run.throw_if_stopped();
  });
  thirds_.assign(partners_.ranks.size(), entries);
}

void FrequentPartners::Lists::assign(std::size_t lists, std::span<const Entry> entries) {
  std::vector<std::size_t> ends(lists + 1);
  for (const Entry entry : entries) ++ends[entry.list + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  ranks.resize(entries.size());
  for (const Entry entry : entries) ranks[ends[entry.list]++] = entry.rank;
  starts.assign(lists + 1, 0);
  for (std::size_t list = 0, from = 0; list < lists; ++list) {
    if (!std::is_sorted(ranks.data() + from, ranks.data() + ends[list]))
      std::sort(ranks.data() + from, ranks.data() + ends[list]);
    std::size_t to = starts[list];
    for (; from < ends[list]; ++from) {
      if (to == starts[list] || ranks[to - 1] != ranks[from]) ranks[to++] = ranks[from];
    }
    starts[list + 1] = to;
  }
  ranks.resize(starts.back());
}

}  // namespace fb
