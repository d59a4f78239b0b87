#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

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

  [[nodiscard]] std::optional<Node> child(Node parent, Item item) const {
    const auto first = last_item.begin() + first_child[parent];
    const auto last = last_item.begin() + first_child[parent + 1];
    const auto place = std::lower_bound(first, last, item);
    if (place == last || *place != item) return std::nullopt;
    return static_cast<Node>(place - last_item.begin());
  }

  // `items` are in rising order.
  [[nodiscard]] std::optional<Node> find(std::span<const Item> items) const {
    std::optional<Node> node = kRoot;
    for (std::size_t i = 0; node && i < items.size(); ++i) node = child(*node, items[i]);
    return node;
  }
};

// What stands in for the data. A set whose proper subsets are all frequent, and that is neither stored nor
// derivable, has a count below min_count. So has any item that the vocabulary leaves out.
struct Summary {
  enum class Kind : std::uint8_t {
    non_derivable,  // the frequent sets whose counts do not follow from their subsets'
    rounded,        // every frequent set of another miner's listing, each with a range of counts
  };

  Kind kind = Kind::non_derivable;
  // Its items are the frequent ones.
  Vocabulary vocabulary;
  ItemsetTree sets;
  // Only for Kind::rounded, by node: the true count lies between sets.count and this.
  std::vector<std::uint64_t> count_upper;
  // At least 1.
  std::uint64_t min_count = 1;

  [[nodiscard]] std::uint64_t rows() const { return sets.count[ItemsetTree::kRoot]; }
};

}  // namespace fb
