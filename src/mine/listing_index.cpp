#include "mine/listing_index.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/errors.h"
#include "kernels/bitset.h"

namespace fb {
namespace {

std::string_view key_of(std::span<const Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

}  // namespace

class ListingIndex::ListingCounter final : public Counter {
 public:
  ListingCounter(const ListingIndex& index, const Ranking& ranking)
      : index_(index), ranking_(ranking), paired_(ranking.size()) {}

  void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) override {
    for (const Rank partner : possible_partners(first)) {
      std::uint64_t together = 0;
      count({&first, 1}, {}, {&partner, 1}, &together);
      if (together == 0) continue;
      partners.push_back(partner);
      counts.push_back(together);
    }
  }

  void count(std::span<const Rank> prefix, std::span<const Rank> /*partners*/,
             std::span<const Rank> candidates, std::uint64_t* counts) override {
    for (const Rank candidate : candidates) {
      items_.assign(1, ranking_.items[candidate]);
      for (const Rank rank : prefix) items_.push_back(ranking_.items[rank]);
      std::ranges::sort(items_);
      *counts++ = index_.lower_count(items_);
    }
  }

 private:
  // All the higher ranks, unless it is quicker to read the sets that have `first`.
  std::vector<Rank> possible_partners(Rank first) {
    const std::vector<std::uint32_t>& places = index_.places_[ranking_.items[first]];
    std::vector<Rank> ranks;
    if (places.size() * kWordBits >= index_.order_.size()) {
      ranks.resize(ranking_.size() - first - 1);
      std::ranges::iota(ranks, first + 1);
      return ranks;
    }
    for (const std::uint32_t place : places) {
      for (const Item item : index_.listing_.sets.row(index_.order_[place])) {
        const Rank rank = ranking_.ranks[item];
        if (rank <= first || paired_[rank]) continue;
        paired_[rank] = true;
        ranks.push_back(rank);
      }
    }
    for (const Rank rank : ranks) paired_[rank] = false;
    std::ranges::sort(ranks);
    return ranks;
  }

  const ListingIndex& index_;
  const Ranking& ranking_;
  std::vector<bool> paired_;
  std::vector<Item> items_;
};

ListingIndex::ListingIndex(const Listing& listing) : listing_(listing) {
  by_items_.reserve(listing.sets.rows());
  for (std::uint32_t set = 0; set < listing.sets.rows(); ++set) {
    const std::uint32_t first = by_items_.emplace(key_of(listing.sets.row(set)), set).first->second;
    if (listing.lower[first] != listing.lower[set] || listing.upper[first] != listing.upper[set])
      fail("{}:{}: line {} has the same itemset with another support", listing.name, listing.lines[set],
           listing.lines[first]);
  }
  find_gap();
  index_items();
}

std::optional<std::uint32_t> ListingIndex::find(std::span<const Item> items) const {
  const auto place = by_items_.find(key_of(items));
  return place == by_items_.end() ? std::nullopt : std::optional(place->second);
}

void ListingIndex::find_gap() {
  std::vector<Item> subset;
  for (std::uint32_t set = 0; set < listing_.sets.rows(); ++set) {
    const std::span<const Item> items = listing_.sets.row(set);
    subset.assign(items.begin() + 1, items.end());
    for (std::size_t i = 0; i < items.size() && !subset.empty(); ++i) {
      if (i != 0) subset[i - 1] = items[i - 1];
      if (find(subset)) continue;
      gap_ = Gap{set, subset};
      return;
    }
  }
}

void ListingIndex::index_items() {
  order_.resize(listing_.sets.rows());
  std::ranges::iota(order_, 0);
  std::ranges::stable_sort(order_, std::greater{}, [&](std::uint32_t set) { return listing_.lower[set]; });
  places_.resize(listing_.sets.vocabulary.items.size());
  for (std::uint32_t place = 0; place < order_.size(); ++place) {
    for (const Item item : listing_.sets.row(order_[place])) places_[item].push_back(place);
  }
  place_bits_.resize(places_.size());
  for (std::size_t item = 0; gap_ && item < places_.size(); ++item) {
    if (places_[item].size() * kWordBits < order_.size()) continue;
    place_bits_[item].resize(padded_words(order_.size()));
    for (const std::uint32_t place : places_[item])
      place_bits_[item][place / kWordBits] |= Word{1} << (place % kWordBits);
  }
}

std::optional<std::uint32_t> ListingIndex::first_superset(std::span<const Item> items) const {
  const Item rarest = std::ranges::min(items, {}, [&](Item item) { return places_[item].size(); });
  if (place_bits_[rarest].empty()) {
    for (const std::uint32_t place : places_[rarest]) {
      if (std::ranges::includes(listing_.sets.row(order_[place]), items)) return order_[place];
    }
    return std::nullopt;
  }
  for (std::size_t w = 0; w < place_bits_[rarest].size(); ++w) {
    Word all = place_bits_[rarest][w];
    for (std::size_t i = 0; all != 0 && i < items.size(); ++i) all &= place_bits_[items[i]][w];
    if (all != 0) return order_[w * kWordBits + static_cast<std::size_t>(std::countr_zero(all))];
  }
  return std::nullopt;
}

std::uint64_t ListingIndex::lower_count(std::span<const Item> items) const {
  std::optional<std::uint32_t> set = find(items);
  if (!set && gap_) set = first_superset(items);
  return set ? listing_.lower[*set] : 0;
}

CounterMaker ListingIndex::counters(const Ranking& ranking) const {
  return [this, &ranking] { return std::make_unique<ListingCounter>(*this, ranking); };
}

}  // namespace fb
