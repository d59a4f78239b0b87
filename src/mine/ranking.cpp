#include "mine/ranking.h"

#include <algorithm>

#include "base/errors.h"
#include "base/leading_bytes.h"
#include "base/number_text.h"

namespace fb {
namespace {

constexpr std::uint64_t kMaxPositions = 4'000'000'000;
constexpr std::size_t kEntriesPerThread = 1 << 20;

// Sorts by `first(item)` and then by name. The start of a name goes with its item, since to fetch each from
// the schema for every comparison takes five times as long.
template <class First>
void sort_items(std::vector<Item>& items, const Vocabulary& vocabulary, First first) {
  struct Key {
    std::uint64_t first;
    std::uint64_t name;
    Item item;
  };
  std::vector<Key> keys;
  keys.reserve(items.size());
  for (const Item item : items) {
    const std::string& name = vocabulary.schema[vocabulary.items[item].attribute].name;
    keys.push_back({first(item), leading_bytes(name), item});
  }
  std::ranges::sort(keys, [&](const Key& a, const Key& b) {
    if (a.first != b.first) return a.first < b.first;
    return a.name != b.name ? a.name < b.name : named_before(vocabulary, a.item, b.item);
  });
  std::ranges::transform(keys, items.begin(), &Key::item);
}

}  // namespace

void sort_by_name(std::vector<Item>& items, const Vocabulary& vocabulary) {
  sort_items(items, vocabulary, [](Item) { return std::uint64_t{0}; });
}

std::vector<std::uint64_t> count_items(const Dataset& data, const Run& run) {
  if (!data.weights.empty()) fail("weighted rows can be counted but not mined; repeat each row instead");
  if (data.entries.size() + data.rows() > kMaxPositions)
    fail("the data has more than {} rows and items in rows, which is the most that can be mined in memory",
         grouped_text(kMaxPositions));
  const std::size_t items = data.vocabulary.items.size();
  const std::size_t entries = data.entries.size();
  const std::size_t parts =
      std::clamp<std::size_t>(entries / std::max(kEntriesPerThread, items), 1, run.threads());
  std::vector<std::vector<std::uint64_t>> counts(parts);
  run.parallel_for(parts, [&](std::size_t part) {
    std::vector<std::uint64_t> own(items);
    for (std::size_t i = entries * part / parts, end = entries * (part + 1) / parts; i < end; ++i)
      ++own[data.entries[i]];
    counts[part] = std::move(own);
  });
  for (std::size_t part = 1; part < parts; ++part) {
    for (std::size_t item = 0; item < items; ++item) counts[0][item] += counts[part][item];
  }
  return std::move(counts[0]);
}

bool named_before(const Vocabulary& vocabulary, Item a, Item b) {
  const Atom first = vocabulary.items[a];
  const Atom second = vocabulary.items[b];
  const Attribute& attribute = vocabulary.schema[first.attribute];
  if (first.attribute != second.attribute) return attribute.name < vocabulary.schema[second.attribute].name;
  return attribute.categorical() && attribute.values[first.value] < attribute.values[second.value];
}

Ranking rank_items(const Vocabulary& vocabulary, std::span<const std::uint64_t> counts, std::uint64_t rows,
                   std::uint64_t min_count) {
  Ranking ranking;
  ranking.rows = rows;
  ranking.min_count = min_count;
  for (Item item = 0; item < counts.size(); ++item) {
    if (counts[item] >= min_count) ranking.items.push_back(item);
  }
  sort_items(ranking.items, vocabulary, [&](Item item) { return counts[item]; });
  ranking.ranks.assign(counts.size(), kNoRank);
  for (Rank rank = 0; rank < ranking.size(); ++rank) {
    ranking.ranks[ranking.items[rank]] = rank;
    ranking.counts.push_back(counts[ranking.items[rank]]);
  }
  return ranking;
}

}  // namespace fb
