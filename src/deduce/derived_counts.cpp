#include "deduce/derived_counts.h"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>

namespace fb {
namespace {

constexpr std::size_t kFirstMemos = 1 << 10;
constexpr std::size_t kMostMemos = 1 << 18;

// Every subset of a stored set is stored, so one item more than a stored set always fits.
struct SmallSet {
  std::array<Item, RuleSet::kMaxSize + 1> items;
  std::size_t size = 0;

  [[nodiscard]] std::span<const Item> all() const { return {items.data(), size}; }
};

// A subset of `items` that is not stored although its own subsets are. All of `items` but the last are
// stored.
SmallSet smallest_missing(const ItemsetTree& tree, std::span<const Item> items) {
  SmallSet kept;
  ItemsetTree::Node node = ItemsetTree::kRoot;
  for (std::size_t i = 0; i + 1 < items.size(); ++i) {
    std::optional<ItemsetTree::Node> without = node;
    for (std::size_t j = i + 1; without && j < items.size(); ++j) without = tree.child(*without, items[j]);
    if (!without) continue;
    kept.items[kept.size++] = items[i];
    node = tree.child(node, items[i]).value_or(ItemsetTree::kRoot);
  }
  kept.items[kept.size++] = items.back();
  return kept;
}

}  // namespace

DerivedCounts::DerivedCounts(const Summary& summary, const Run& run)
    : summary_(summary), run_(run), prints_(summary.vocabulary.items.size()), memos_(kFirstMemos) {
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): runs must repeat
  for (Print& print : prints_) {
    print = Print{random()} << 64;
    print |= random();
  }
}

std::uint64_t DerivedCounts::count(std::span<const Item> items) {
  if (items.empty()) return summary_.rows();
  if (items.size() > summary_.max_size) return 0;
  Print print = 0;
  for (const Item item : items) print += prints_[item];
  // A search seldom asks twice, so the memo is not read, and is on its way while the answer is worked out.
  __builtin_prefetch(&memos_[place_of(print)]);
  const Memo answer = solve_anew(items, print);
  return (memos_[place_of(print)] = answer).count;
}

DerivedCounts::Memo DerivedCounts::solve(std::span<const Item> items, Print print) {
  if (items.empty()) return {print, summary_.rows()};
  const auto memo = [&](Print of) -> Memo& { return memos_[place_of(of)]; };
  if (memo(print).print == print) return memo(print);
  if (++misses_ % kMostMemos == 0) run_.throw_if_stopped();
  if (misses_ > memos_.size() / 2 && memos_.size() < kMostMemos) {
    for (const Memo& old : std::exchange(memos_, std::vector<Memo>(4 * memos_.size()))) {
      if (old.print != 0) memo(old.print) = old;
    }
  }
  const Memo answer = solve_anew(items, print);
  return memo(print) = answer;
}

DerivedCounts::Memo DerivedCounts::solve_anew(std::span<const Item> items, Print print) {
  const ItemsetTree& tree = summary_.sets;
  std::optional<ItemsetTree::Node> node = ItemsetTree::kRoot;
  std::size_t read = 0;
  while (node && read < items.size()) node = tree.child(*node, items[read++]);
  if (node) return {print, tree.count[*node]};

  const SmallSet missing = smallest_missing(tree, items.first(read));
  if (missing.size == items.size()) return deduce(items, print);
  Print missing_print = 0;
  for (const Item item : missing.all()) missing_print += prints_[item];
  const Memo rule = solve(missing.all(), missing_print);
  if (rule.count == 0) return {print};
  SmallSet absent;
  for (RuleSet::Positions left = rule.absent; left != 0; left &= left - 1)
    absent.items[absent.size++] = missing.items[static_cast<std::size_t>(std::countr_zero(left))];
  return {print, sum_over(items, print, absent.all())};
}

DerivedCounts::Memo DerivedCounts::deduce(std::span<const Item> items, Print print) {
  while (rules_.size() < items.size()) rules_.emplace_back(rules_.size() + 1, kAllRules);
  const RuleSet& rules = rules_[items.size() - 1];
  const ItemsetTree& tree = summary_.sets;
  const std::size_t all = (std::size_t{1} << items.size()) - 1;
  nodes_.assign(all + 1, ItemsetTree::kRoot);
  cells_.assign(all + 1, static_cast<std::int64_t>(summary_.rows()));
  for (std::size_t subset = 1; subset < all; ++subset) {
    const auto last = static_cast<std::size_t>(std::bit_width(subset)) - 1;
    nodes_[subset] =
        tree.child(nodes_[subset ^ (std::size_t{1} << last)], items[last]).value_or(ItemsetTree::kRoot);
    cells_[subset] = static_cast<std::int64_t>(tree.count[nodes_[subset]]);
  }
  const CountRange range = rules.range(cells_);
  // A set that is neither stored nor derivable is not frequent.
  const bool frequent = std::cmp_greater_equal(range.lower, summary_.min_count);
  if (range.lower > range.upper || (frequent && !range.pinned())) fail_contradictory_counts();
  if (!frequent) return {print};
  return {print, static_cast<std::uint64_t>(range.lower), rules.empty_cell(cells_, range.lower).value_or(0)};
}

// Nearly all the time of a deep search goes to waiting for memos.
void DerivedCounts::prefetch_subsets(Print print, std::span<const Item> absent) const {
  for (; !absent.empty(); absent = absent.subspan(1)) {
    const Print without = print - prints_[absent.front()];
    __builtin_prefetch(&memos_[place_of(without)]);
    prefetch_subsets(without, absent.subspan(1));
  }
}

// No row has all of `items` but for `absent`, and none of those.
std::uint64_t DerivedCounts::sum_over(std::span<const Item> items, Print print,
                                      std::span<const Item> absent) {
  prefetch_subsets(print, absent);
  std::uint64_t sum = 0;
  std::uint64_t least = UINT64_MAX;
  constexpr std::size_t kOnStack = 48;
  std::array<Item, kOnStack> on_stack;
  std::vector<Item> on_heap(items.size() > kOnStack ? items.size() : 0);
  Item* const subset = on_heap.empty() ? on_stack.data() : on_heap.data();
  for (std::size_t dropped = 1; dropped < std::size_t{1} << absent.size(); ++dropped) {
    Print subset_print = print;
    std::size_t size = 0;
    std::size_t left = dropped;
    for (const Item item : items) {
      if (left != 0 && item == absent[static_cast<std::size_t>(std::countr_zero(left))]) {
        subset_print -= prints_[item];
        left &= left - 1;
      } else {
        subset[size++] = item;
      }
    }
    const std::uint64_t count = solve({subset, size}, subset_print).count;
    if (count == 0) return 0;
    least = std::min(least, count);
    sum += std::popcount(dropped) % 2 != 0 ? count : -count;
  }
  if (sum > least) fail_contradictory_counts();
  return sum >= summary_.min_count ? sum : 0;
}

}  // namespace fb
