#include "mine/depth/tree_frame.h"

namespace fb {
namespace {

class TreeFrame final : public Frame {
 public:
  static constexpr Kind kKind = Kind::tree;

  // `missing` are the required ranks that the node's set lacks, rising.
  void fill(const ItemsetTree& tree, ItemsetTree::Node node, std::span<const Rank> missing) {
    tree_ = &tree;
    missing_ = missing;
    count = tree.count[node];
    wanted = missing.empty();
    branches_.clear();
    for (ItemsetTree::Node child = tree.first_child[node]; child < tree.first_child[node + 1]; ++child) {
      if (!missing.empty() && tree.last_item[child] > missing.front()) break;
      branches_.push_back({tree.last_item[child], child, tree.count[child]});
    }
    branches = branches_;
  }

  const Frame* open(std::size_t branch, Workspace& space) const override {
    const bool needed = !missing_.empty() && missing_.front() == branches_[branch].rank;
    TreeFrame& next = space.next_frame<TreeFrame>();
    next.fill(*tree_, branches_[branch].slot, missing_.subspan(needed ? 1 : 0));
    return &next;
  }
  [[nodiscard]] Kind kind() const override { return kKind; }

 private:
  const ItemsetTree* tree_ = nullptr;
  std::span<const Rank> missing_;
  std::vector<Branch> branches_;
};

}  // namespace

Start start_on_tree(const ItemsetTree& tree, std::span<const Rank> required) {
  const auto root = std::make_shared<TreeFrame>();
  root->fill(tree, ItemsetTree::kRoot, required);
  // As for closed sets, every branch is opened and no item is optional.
  return {Goal::closed, root, {}, {}};
}

}  // namespace fb
