#include "mine/levels/lattice.h"

#include <algorithm>

namespace fb {

Lattice::Lattice(std::uint64_t rows) : links_(1) { tree_.count[ItemsetTree::kRoot] = rows; }

Node Lattice::ranks_of(Node node, std::span<Rank> ranks) const {
  for (std::size_t i = ranks.size(); i-- > 1; node = parents_[node]) ranks[i] = tree_.last_item[node];
  ranks[0] = tree_.last_item[node];
  return node;
}

void Lattice::gather(const RuleSet& rules, const Node* subsets, std::size_t size, Node* nodes,
                     std::int64_t* counts) const {
  const std::span<const RuleSet::Subset> wanted = rules.subsets();
  for (std::size_t i = wanted.size() - 1; i-- > 0;) {
    const RuleSet::Subset subset = wanted[i];
    const Node* links =
        subset.lacks == 1 ? subsets : this->subsets(nodes[subset.larger], size + 1 - subset.lacks);
    nodes[i] = links[subset.position];
    counts[i] = static_cast<std::int64_t>(tree_.count[nodes[i]]);
  }
}

void Lattice::add_level(std::span<NewSets> parts, std::size_t kept, const Run& run) {
  const std::size_t size = height() + 1;
  const Node first = first_of(size);
  std::vector<Node> first_parents{first_of(size - 1)};
  std::vector<Node> first_nodes{first};
  for (const NewSets& part : parts) {
    first_parents.push_back(first_parents.back() + static_cast<Node>(part.children.size()));
    first_nodes.push_back(first_nodes.back() + static_cast<Node>(part.count.size()));
  }
  const Node end = first_nodes.back();
  if (end == first) return;

  if (size > kept) links_[size - kept] = {};
  Node* const links = links_.emplace_back().make_room(std::size_t{end - first} * size);
  level_starts_.push_back(end);
  tree_.last_item.resize(end);
  tree_.count.resize(end);
  tree_.first_child.resize(end + 1, end);
  tree_.first_child[first] = end;
  parents_.resize(end);
  marks_.resize(end - first);

  run.parallel_for(parts.size(), [&](std::size_t i) {
    const NewSets part = std::move(parts[i]);
    Node node = first_nodes[i];
    std::ranges::copy(part.last_rank, tree_.last_item.data() + node);
    std::ranges::copy(part.count, tree_.count.data() + node);
    std::ranges::copy(part.mark, marks_.data() + (node - first));
    std::ranges::copy(part.subsets, links + (node - first) * size);
    Node parent = first_parents[i];
    for (const std::uint32_t children : part.children) {
      tree_.first_child[parent] = node;
      std::fill_n(parents_.data() + node, children, parent++);
      node += children;
    }
  });
}

void Lattice::restore(const Checkpoint& checkpoint) {
  const Node end = first_of(checkpoint.height + 1);
  tree_.last_item.resize(end);
  tree_.count.resize(end);
  tree_.first_child.resize(first_of(checkpoint.height));
  tree_.first_child.resize(end + 1, end);
  parents_.resize(end);
  level_starts_.resize(checkpoint.height + 2);
  links_.resize(checkpoint.height + 1);
  marks_ = checkpoint.marks;
}

}  // namespace fb
