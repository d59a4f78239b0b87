#include "mine/levels/levelwise.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/text.h"
#include "mine/too_many.h"

namespace fb {
namespace {

constexpr std::size_t kTasksPerThread = 32;
constexpr std::size_t kMaxSetsPerTask = 1 << 14;
constexpr Node kSetsBetweenChecks = 64;

// Finds the candidates that extend a set X: the items that follow X's last under the same parent, and that
// extend each other subset of X as well.
class Join {
 public:
  explicit Join(Rank ranks) : slots_(ranks, kNoSlot) {}

  void fill(const Lattice& lattice, Node node, Brood& brood) {
    const ItemsetTree& tree = lattice.tree();
    const std::size_t size = brood.prefix.size();
    const Node* subsets = lattice.subsets(node, size);
    if (subsets[size - 1] != parent_) adopt(lattice, subsets[size - 1], size);

    // A sibling's row gains one link for each subset that it extends, and holds `node` last when it has all.
    const std::size_t stride = size + 1;
    std::size_t found = 0;
    std::uint32_t* const hits = hits_.data();
    Node* const rows = rows_.data();
    std::uint32_t* const complete = complete_.data();
    for (std::size_t j = 0; j + 1 < size; ++j) {
      const std::uint32_t wanted = stamp_++;
      found = 0;
      for (Node child = tree.first_child[subsets[j]], end = tree.first_child[subsets[j] + 1]; child < end;
           ++child) {
        const std::uint32_t slot = slots_[tree.last_item[child]];
        const bool hit =
            (slot != kNoSlot) & (lattice.mark(child) != Brood::kLast) & (j == 0 || hits[slot] == wanted);
        hits[slot] = hit ? wanted + 1 : 0;
        rows[slot * stride + j] = child;
        complete[found] = slot;
        found += hit ? 1 : 0;
      }
      if (found == 0) return;
    }
    brood.last_ranks.resize(found);
    brood.subsets.resize(found);
    for (std::size_t i = 0; i < found; ++i) {
      Node* row = rows + complete[i] * stride;
      row[size - 1] = first_sibling_ + complete[i] - 1;
      row[size] = node;
      brood.last_ranks[i] = tree.last_item[row[size - 1]];
      brood.subsets[i] = row;
    }
  }

 private:
  static constexpr std::uint32_t kNoSlot = 0;

  void adopt(const Lattice& lattice, Node parent, std::size_t size) {
    const ItemsetTree& tree = lattice.tree();
    for (Node sibling = first_sibling_; sibling < last_sibling_; ++sibling)
      slots_[tree.last_item[sibling]] = kNoSlot;
    parent_ = parent;
    first_sibling_ = tree.first_child[parent];
    last_sibling_ = tree.first_child[parent + 1];
    for (Node sibling = first_sibling_; sibling < last_sibling_; ++sibling) {
      slots_[tree.last_item[sibling]] =
          lattice.mark(sibling) == Brood::kLast ? kNoSlot : sibling - first_sibling_ + 1;
    }
    const std::size_t slots = last_sibling_ - first_sibling_ + 1;
    std::fill_n(hits_.make_room(slots), slots, 0);
    rows_.make_room(slots * (size + 1));
    complete_.make_room(slots);
    stamp_ = 0;
  }

  Node parent_ = UINT32_MAX;
  Node first_sibling_ = 0;
  Node last_sibling_ = 0;
  // By rank, one more than the place among the siblings.
  std::vector<std::uint32_t> slots_;
  // By slot, the stamp of the next pass if the last one found it.
  Buffer<std::uint32_t> hits_;
  std::uint32_t stamp_ = 0;
  Buffer<Node> rows_;
  Buffer<std::uint32_t> complete_;
};

// One thread's share of the search.
class Breeder {
 public:
  Breeder(const Ranking& ranking, std::unique_ptr<Counter> counter, Sieve& sieve)
      : ranking_(ranking), counter_(std::move(counter)), sieve_(sieve), join_(ranking.size()) {}

  void extend(const Lattice& lattice, Node node, NewSets& out) {
    const std::size_t known = out.count.size();
    if (lattice.mark(node) != Brood::kLast && propose(lattice, node)) {
      brood_.counts.resize(brood_.last_ranks.size());
      brood_.marks.assign(brood_.last_ranks.size(), 0);
      sieve_.sift(lattice, *counter_, brood_);
      keep(out);
    }
    out.children.push_back(static_cast<std::uint32_t>(out.count.size() - known));
  }

 private:
  bool propose(const Lattice& lattice, Node node) {
    brood_.prefix.resize(lattice.height());
    brood_.last_ranks.clear();
    if (node == ItemsetTree::kRoot) {
      propose_items();
    } else if (lattice.height() == 1) {
      propose_pairs(lattice, node);
    } else if (const ItemsetTree& tree = lattice.tree();
               node + 1 < tree.first_child[lattice.parent(node) + 1]) {
      join_.fill(lattice, node, brood_);
      if (brood_.last_ranks.empty()) return false;
      const Node first = lattice.ranks_of(node, brood_.prefix);
      brood_.partners = {tree.last_item.data() + tree.first_child[first],
                         tree.last_item.data() + tree.first_child[first + 1]};
    }
    return !brood_.last_ranks.empty();
  }

  void propose_items() {
    brood_.last_ranks.resize(ranking_.size());
    std::ranges::iota(brood_.last_ranks, 0);
    brood_.counts = ranking_.counts;
    brood_.subsets.assign(ranking_.size(), &ItemsetTree::kRoot);
  }

  void propose_pairs(const Lattice& lattice, Node node) {
    if (singles_.empty()) {
      singles_.resize(ranking_.size(), ItemsetTree::kRoot);
      for (Node single = lattice.first_of(1); single < lattice.first_of(2); ++single) {
        if (lattice.mark(single) != Brood::kLast) singles_[lattice.tree().last_item[single]] = single;
      }
    }
    brood_.prefix[0] = lattice.tree().last_item[node];
    brood_.counts.clear();
    brood_.subsets.clear();
    counter_->count_pairs(brood_.prefix[0], brood_.last_ranks, brood_.counts);
    Node* row = pair_subsets_.make_room(2 * brood_.last_ranks.size());
    std::size_t kept = 0;
    for (std::size_t i = 0; i < brood_.last_ranks.size(); ++i) {
      if (singles_[brood_.last_ranks[i]] == ItemsetTree::kRoot) continue;
      row[0] = singles_[brood_.last_ranks[i]];
      row[1] = node;
      brood_.subsets.push_back(row);
      row += 2;
      brood_.last_ranks[kept] = brood_.last_ranks[i];
      brood_.counts[kept++] = brood_.counts[i];
    }
    brood_.last_ranks.resize(kept);
  }

  void keep(NewSets& out) const {
    for (std::size_t i = 0; i < brood_.last_ranks.size(); ++i) {
      if (brood_.counts[i] < ranking_.min_count) continue;
      out.last_rank.push_back(brood_.last_ranks[i]);
      out.count.push_back(brood_.counts[i]);
      out.mark.push_back(brood_.marks[i]);
      out.subsets.insert(out.subsets.end(), brood_.subsets[i], brood_.subsets[i] + brood_.set_size());
    }
  }

  const Ranking& ranking_;
  std::unique_ptr<Counter> counter_;
  Sieve& sieve_;
  Join join_;
  Brood brood_;
  // By rank, the node of an item that may be extended, or else the root.
  std::vector<Node> singles_;
  Buffer<Node> pair_subsets_;
};

std::vector<NewSets> breed_level(const Lattice& lattice, std::span<Breeder> breeders, std::uint64_t max_sets,
                                 const Run& run) {
  const Node first = lattice.first_of(lattice.height());
  const std::size_t parents = lattice.first_of(lattice.height() + 1) - first;
  const std::size_t tasks =
      std::max(parents / kMaxSetsPerTask,
               std::min(parents, breeders.size() == 1 ? 1 : breeders.size() * kTasksPerThread));
  std::vector<NewSets> parts(tasks);
  std::atomic<std::size_t> next_task = 0;
  std::atomic<std::uint64_t> sets = lattice.tree().itemsets();
  run.parallel_for(std::min(tasks, breeders.size()), [&](std::size_t thread) {
    for (std::size_t task = next_task++; task < tasks; task = next_task++) {
      NewSets part;
      const auto end = static_cast<Node>(first + parents * (task + 1) / tasks);
      for (auto node = static_cast<Node>(first + parents * task / tasks); node < end;) {
        const std::size_t known = part.count.size();
        for (const Node pause = std::min(end, node + kSetsBetweenChecks); node < pause; ++node)
          breeders[thread].extend(lattice, node, part);
        sets += part.count.size() - known;
        if (sets > max_sets) throw TooManyResults(max_sets);
        run.throw_if_stopped();
      }
      parts[task] = std::move(part);
      run.progress([&] {
        return fmt::format("{} so far, now of size {}", counted(sets, "itemset"), lattice.height() + 1);
      });
    }
  });
  return parts;
}

}  // namespace

void extend_levels(Lattice& lattice, const Ranking& ranking, const CounterMaker& make_counter,
                   std::span<const std::unique_ptr<Sieve>> sieves, const LevelLimits& limits,
                   const Run& run) {
  std::vector<Breeder> breeders;
  breeders.reserve(sieves.size());
  for (const std::unique_ptr<Sieve>& sieve : sieves) breeders.emplace_back(ranking, make_counter(), *sieve);
  for (std::size_t size = lattice.height(); size == lattice.height() && size < limits.max_size; ++size) {
    std::vector<NewSets> parts =
        breed_level(lattice, breeders, std::min(limits.max_sets, kMaxStoredSets), run);
    lattice.add_level(parts, limits.linked_sizes, run);
  }
}

}  // namespace fb
