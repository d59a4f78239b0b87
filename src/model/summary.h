#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "freqbound/types/listing_options.h"
#include "model/vocabulary.h"

namespace fb {

// Itemsets and their counts as a prefix tree, level by level. Node 0 is the empty set; a node's children
// each add one larger item, in rising order. Every subset of a set in the tree is in the tree.
struct ItemsetTree {
  using Node = std::uint32_t;
  static constexpr Node kRoot = 0;

  // By node: the last item (unused for the root) and the count.
  std::vector<Item> last_item{0};
  std::vector<std::uint64_t> count{0};
  // The children of node n are first_child[n] up to first_child[n + 1].
  std::vector<Node> first_child{1, 1};

  // Without the empty set.
  [[nodiscard]] std::size_t itemsets() const { return count.size() - 1; }

  // It takes no branch on an item, which could not be predicted.
  [[nodiscard]] std::optional<Node> child(Node parent, Item item) const {
    Node first = first_child[parent];
    Node size = first_child[parent + 1] - first;
    if (parent == kRoot && item < size && last_item[first + item] == item) return first + item;
    if (size == 0) return std::nullopt;
    for (; size > 1; size -= size / 2) first += last_item[first + size / 2] <= item ? size / 2 : 0;
    return last_item[first] == item ? std::optional(first) : std::nullopt;
  }

  // `items` are in rising order.
  [[nodiscard]] std::optional<Node> find(std::span<const Item> items) const {
    std::optional<Node> node = kRoot;
    for (std::size_t i = 0; node && i < items.size(); ++i) node = child(*node, items[i]);
    return node;
  }
};

// What stands in for the data. Any item that the vocabulary leaves out has a count below min_count. Except in
// a budget summary, so has a set whose proper subsets are all frequent, and that is neither stored nor
// derivable. A summary of a list of itemsets may promise less: see max_size and omits.
struct Summary {
  enum class Kind : std::uint8_t {
    non_derivable,  // the frequent sets whose counts do not follow from their subsets'
    rounded,        // every frequent set of another miner's listing, each with a range of counts
    budget,         // the sets that narrow intervals most, whatever their counts
  };

  // How far a count may lie from the expected_count() of deduce/left_out.h.
  struct Tolerance {
    std::uint64_t below = 0;
    std::uint64_t above = 0;
  };

  Kind kind = Kind::non_derivable;
  // Its items are the frequent ones.
  Vocabulary vocabulary;
  ItemsetTree sets;
  // Only for Kind::rounded, by node: the true count lies between sets.count and this.
  std::vector<std::uint64_t> count_upper;
  // Only for Kind::budget, by item: higher for one that is asked about less. A set's grade is its items' sum.
  std::vector<std::uint8_t> grades;
  // Only for Kind::budget, by size and grade. Holds for each set of two or more items of different attributes
  // that is not stored although all its proper subsets are. Nothing is promised where there is no entry.
  std::map<std::pair<std::size_t, std::size_t>, Tolerance> tolerances;
  // At least 1.
  std::uint64_t min_count = 1;
  // Larger sets were not searched, so they may be frequent.
  std::size_t max_size = SIZE_MAX;
  freqbound::Omits omits = freqbound::Omits::nothing;

  // Whether a set of named items, of this size, is rare if it is neither stored nor derivable.
  [[nodiscard]] bool shows_rare(std::size_t size) const {
    return size <= max_size && omits != freqbound::Omits::itemsets;
  }
  [[nodiscard]] std::uint64_t rows() const { return sets.count[ItemsetTree::kRoot]; }
};

}  // namespace fb
