#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "deduce/rule_set.h"
#include "kernels/buffer.h"
#include "mine/ranking.h"
#include "model/summary.h"

namespace fb {

using Node = ItemsetTree::Node;

// Sets one item larger than some run of a Lattice's largest sets, in the order that they will have there.
struct NewSets {
  // For each of those smaller sets, how many of these extend it.
  std::vector<std::uint32_t> children;
  std::vector<Rank> last_rank;
  std::vector<std::uint64_t> count;
  std::vector<std::uint32_t> mark;
  // For each, what Lattice::subsets will give.
  std::vector<Node> subsets;
};

// An ItemsetTree of ranks that grows a level at a time, in which each set also points at its subsets with one
// item less. Any subset is then a few steps away, with no search.
class Lattice {
 public:
  explicit Lattice(std::uint64_t rows);

  [[nodiscard]] const ItemsetTree& tree() const { return tree_; }
  [[nodiscard]] ItemsetTree take_tree() && { return std::move(tree_); }
  // The size of the largest sets.
  [[nodiscard]] std::size_t height() const { return links_.size() - 1; }
  // The sets of one size are the nodes from first_of(size) up to first_of(size + 1).
  [[nodiscard]] Node first_of(std::size_t size) const { return level_starts_[size]; }
  [[nodiscard]] std::uint64_t count(Node node) const { return tree_.count[node]; }
  [[nodiscard]] Node parent(Node node) const { return parents_[node]; }
  // What the search noted on one of the largest sets.
  [[nodiscard]] std::uint32_t mark(Node node) const { return marks_[node - first_of(height())]; }

  // Entry j is the set without its j-th item.
  [[nodiscard]] const Node* subsets(Node node, std::size_t size) const {
    return links_[size].data() + (node - first_of(size)) * size;
  }
  // `ranks` has the size of the set. Returns the node of its first item.
  Node ranks_of(Node node, std::span<Rank> ranks) const;

  // The counts that `rules` read, for a set of `size` items whose subsets() are or would be `subsets`.
  // `nodes` is scratch space as long as `counts`.
  void gather(const RuleSet& rules, const Node* subsets, std::size_t size, Node* nodes,
              std::int64_t* counts) const;

  // `parts` together extend all the largest sets, and are used up. subsets() then works only for the `kept`
  // largest sizes.
  void add_level(std::span<NewSets> parts, std::size_t kept, const Run& run);

  // For taking back levels that were added with all sizes kept.
  struct Checkpoint {
    std::size_t height;
    std::vector<std::uint32_t> marks;
  };
  [[nodiscard]] Checkpoint checkpoint() const { return {height(), marks_}; }
  void restore(const Checkpoint& checkpoint);

 private:
  ItemsetTree tree_;
  std::vector<Node> parents_{ItemsetTree::kRoot};
  std::vector<Node> level_starts_{0, 1};
  std::vector<Buffer<Node>> links_;
  std::vector<std::uint32_t> marks_{0};
};

}  // namespace fb
