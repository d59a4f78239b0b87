// Random data, and the families of itemsets worked out from their definitions.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "base/run.h"
#include "model/dataset.h"
#include "model/summary.h"

namespace fb::testing {

// Items in rising order.
using Set = std::vector<Item>;
using Counts = std::map<Set, std::uint64_t>;

inline Run on_threads(unsigned threads) {
  freqbound::Control control;
  control.threads = threads;
  return Run(control);
}

// The number in the name of an item of baskets_of, which a summary may have given another place.
inline Item number_of(const Vocabulary& vocabulary, Item item) {
  return static_cast<Item>(std::stoul(vocabulary.schema[vocabulary.items[item].attribute].name.substr(1)));
}

// Baskets of the items i0, i1 and so on.
inline Dataset baskets_of(std::size_t items, const std::vector<Set>& rows) {
  Dataset data;
  data.vocabulary.baskets = true;
  for (std::size_t item = 0; item < items; ++item)
    data.vocabulary.items.push_back({data.vocabulary.schema.add({"i" + std::to_string(item)})});
  for (const Set& row : rows) {
    data.entries.append_range(row);
    data.row_starts.push_back(data.entries.size());
  }
  return data;
}

// Some items are rare, some are everywhere, and some follow from others, so that cells are often empty. The
// items from `common` on are all rare.
inline Dataset random_baskets(std::mt19937& random, std::size_t rows, std::size_t items, std::size_t common) {
  struct Habit {
    unsigned per_thousand, rule;
    std::size_t a, b;
  };
  std::vector<Habit> habits;
  for (std::size_t item = 0; item < items; ++item) {
    const unsigned share =
        std::array{10U, 25U, 200U, 500U, 500U, 800U, 950U, 1000U}[random() % (item < common ? 8 : 2)];
    habits.push_back({share, item == 0 || item >= common ? 0 : static_cast<unsigned>(random() % 10),
                      random() % std::max<std::size_t>(item, 1), random() % std::max<std::size_t>(item, 1)});
  }
  std::vector<Set> baskets(rows);
  for (Set& basket : baskets) {
    std::vector<bool> has;
    for (const auto& [per_thousand, rule, a, b] : habits) {
      const bool drawn = random() % 1000 < per_thousand;
      has.push_back(rule == 1   ? has[a] || has[b]
                    : rule == 2 ? has[a] != has[b]
                    : rule == 3 ? has[a] && drawn
                    : rule == 4 ? !has[a]
                                : drawn);
      if (has.back()) basket.push_back(static_cast<Item>(has.size() - 1));
    }
    std::ranges::shuffle(basket, random);
  }
  return baskets_of(items, baskets);
}

inline void add_frequent(const Dataset& data, std::uint64_t min_count, Set& set,
                         const std::vector<std::size_t>& rows, Counts& found) {
  std::map<Item, std::vector<std::size_t>> covers;
  for (const std::size_t r : rows) {
    for (const Item item : data.row(r)) {
      if (set.empty() || item > set.back()) covers[item].push_back(r);
    }
  }
  for (const auto& [item, cover] : covers) {
    if (cover.size() < min_count) continue;
    set.push_back(item);
    found[set] = cover.size();
    add_frequent(data, min_count, set, cover, found);
    set.pop_back();
  }
}

inline Counts frequent_sets(const Dataset& data, std::uint64_t min_count) {
  std::vector<std::size_t> rows(data.rows());
  for (std::size_t r = 0; r < rows.size(); ++r) rows[r] = r;
  Counts found;
  Set set;
  add_frequent(data, min_count, set, rows, found);
  return found;
}

// By the number of absent items, the smallest such cell of the set's contingency table.
inline std::vector<std::uint64_t> least_cells(const Dataset& data, const Set& set) {
  std::vector<std::uint64_t> cells(std::size_t{1} << set.size());
  std::vector<std::size_t> bits(data.vocabulary.items.size());
  for (std::size_t i = 0; i < set.size(); ++i) bits[set[i]] = std::size_t{1} << i;
  for (std::size_t r = 0; r < data.rows(); ++r) {
    std::size_t absent = cells.size() - 1;
    for (const Item item : data.row(r)) absent ^= bits[item];
    ++cells[absent];
  }
  std::vector<std::uint64_t> least(set.size() + 1, UINT64_MAX);
  for (std::size_t absent = 0; absent < cells.size(); ++absent) {
    std::uint64_t& known = least[static_cast<std::size_t>(std::popcount(absent))];
    known = std::min(known, cells[absent]);
  }
  return least;
}

// How far the rules up to this depth leave the count free to fall, and to rise.
inline std::array<std::uint64_t, 2> slack(const Dataset& data, const Set& set, std::size_t depth = SIZE_MAX) {
  const std::vector<std::uint64_t> least = least_cells(data, set);
  std::array<std::uint64_t, 2> room{UINT64_MAX, UINT64_MAX};
  for (std::size_t absent = 0; absent < least.size() && absent <= depth; ++absent)
    room.at(absent % 2) = std::min(room.at(absent % 2), least[absent]);
  return room;
}

inline Counts non_derivable_sets(const Dataset& data, Counts frequent) {
  std::erase_if(frequent, [&](const auto& entry) {
    return slack(data, entry.first) == std::array<std::uint64_t, 2>{};
  });
  return frequent;
}

// With the item numbers of baskets_of.
inline Counts stored_sets(const Summary& summary) {
  const ItemsetTree& tree = summary.sets;
  std::vector<Set> sets(tree.count.size());
  Counts found;
  for (std::size_t parent = 0; parent < sets.size(); ++parent) {
    for (std::size_t node = tree.first_child[parent]; node < tree.first_child[parent + 1]; ++node) {
      sets[node] = sets[parent];
      sets[node].push_back(number_of(summary.vocabulary, tree.last_item[node]));
      std::ranges::sort(sets[node]);
      found[sets[node]] = tree.count[node];
    }
  }
  return found;
}

}  // namespace fb::testing
