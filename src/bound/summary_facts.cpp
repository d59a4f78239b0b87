// A derivable count follows from the others, so as a fact it adds nothing. Once a set's table has an empty
// cell, all its supersets are derivable, and the set's own count says no more than that the cell is empty.
// So the walk goes only through the "full" sets, stored and with no empty cell, and one step beyond. Of
// the hundreds of frequent subsets of a typical query, some tens are left.
#include "bound/summary_facts.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "deduce/left_out.h"
#include "deduce/table.h"

namespace fb {
namespace {

class Walk {
 public:
  Walk(const SummaryPart& part, bool use_threshold, std::vector<Fact>& facts)
      : part_(part), summary_(*part.summary), use_threshold_(use_threshold), facts_(facts) {}

  bool run(const std::vector<Item>& items, std::size_t most) {
    add({}, 0, {summary_.rows(), summary_.rows()});
    sets_.push_back({ItemsetTree::kRoot, 0, 0, 0, 1});
    subsets_.push_back(0);
    for (const Item item : items) {
      if (facts_.size() > most) return false;
      visit(0, item);
    }
    // Siblings are next to each other, and each level comes after the last.
    for (std::uint32_t set = 1; set < sets_.size(); ++set) {
      for (std::uint32_t sibling = set + 1;
           sibling < sets_.size() && sets_[sibling].parent == sets_[set].parent; ++sibling) {
        if (part_.atoms[sets_[sibling].item].attribute != part_.atoms[sets_[set].item].attribute)
          visit(set, sets_[sibling].item);
      }
      if (facts_.size() > most) return false;
    }
    return true;
  }

  // For values of one attribute that have no item.
  void add_unlisted(const Attribute& attribute, std::uint32_t number, std::span<const std::uint32_t> values) {
    std::map<std::optional<std::string>, std::vector<std::uint32_t>> by_pool;
    for (const std::uint32_t value : values) {
      const bool rare = part_.is_rare(attribute, value);
      if (rare && !use_threshold_) continue;
      const Range range = part_.unlisted_rows(attribute, {&value, 1});
      if (range.upper) add(std::array{Atom{number, value}}, 0, range);
      if (rare && values.size() > 1)
        by_pool[part_.pool_of(attribute.name, attribute.values[value])].push_back(value);
    }
    for (const auto& [pool, own] : by_pool) {
      const Range range = part_.unlisted_rows(attribute, own);
      if (own.size() > 1 && range.upper < Integer(summary_.min_count - 1) * own.size())
        facts_.push_back({{{{1, one_of(number, own)}}}, range});
    }
  }

 private:
  struct FullSet {
    ItemsetTree::Node node;
    std::uint32_t parent;
    Item item;
    // Its subsets' numbers, by bit mask, are this stretch of subsets_.
    std::size_t first_subset;
    std::size_t subset_count;
  };

  static std::uint64_t key(std::uint32_t set, Item item) { return std::uint64_t{set} << 32 | item; }

  void add(std::span<const Atom> atoms, std::uint64_t absent, Range range) {
    Fact& fact = facts_.emplace_back(Fact{{}, std::move(range)});
    fact.quantity.terms.push_back({1, Formula::conjunction(atoms, absent)});
  }

  // Lists the subsets of set + item in `candidate_`, the whole set aside. False unless all are full.
  bool gather_subsets(std::uint32_t set, Item item) {
    const std::size_t half = sets_[set].subset_count;
    const std::uint32_t* own = &subsets_[sets_[set].first_subset];
    candidate_.resize(2 * half);
    for (std::size_t mask = half - 1; mask-- > 0;) {
      const auto extended = extensions_.find(key(own[mask], item));
      if (extended == extensions_.end()) return false;
      candidate_[half + mask] = extended->second;
    }
    std::copy_n(own, half, candidate_.begin());
    return true;
  }

  void visit(std::uint32_t set, Item item) {
    if (!gather_subsets(set, item)) return;
    atoms_.assign(1, part_.atoms[item]);
    for (std::uint32_t prefix = set; prefix != 0; prefix = sets_[prefix].parent)
      atoms_.push_back(part_.atoms[sets_[prefix].item]);
    std::ranges::reverse(atoms_);
    const std::optional<ItemsetTree::Node> node = summary_.sets.child(sets_[set].node, item);
    const std::uint64_t count = node ? summary_.sets.count[*node] : 0;
    const bool rare = use_threshold_ && summary_.shows_rare(atoms_.size());
    if (summary_.kind == Summary::Kind::rounded) {
      if (node) return keep(set, item, *node, {count, summary_.count_upper[*node]});
      if (rare) add(atoms_, 0, {0, summary_.min_count - 1});
      return;
    }

    cells_.resize(candidate_.size());
    for (std::size_t mask = 0; mask + 1 < cells_.size(); ++mask) {
      cells_[mask] = static_cast<std::int64_t>(summary_.sets.count[sets_[candidate_[mask]].node]);
    }
    const CountRange range = deduce_range(cells_);
    const std::int64_t known = node ? static_cast<std::int64_t>(count) : range.lower;
    if (node && (known < range.lower || known > range.upper)) return add(atoms_, 0, {count, count});
    if (node && known != range.lower && known != range.upper) return keep(set, item, *node, {count, count});
    if (node || range.pinned()) return add_empty_cells(known);
    if (summary_.kind == Summary::Kind::budget) {
      std::size_t grade = summary_.grades[item];
      for (std::uint32_t prefix = set; prefix != 0; prefix = sets_[prefix].parent)
        grade += summary_.grades[sets_[prefix].item];
      if (const CountRange left = left_out_range(summary_, grade, cells_, range); left != range)
        add(atoms_, 0, {left.lower, left.upper});
      return;
    }
    if (rare && std::cmp_greater_equal(range.upper, summary_.min_count))
      add(atoms_, 0, {0, summary_.min_count - 1});
  }

  void add_empty_cells(std::int64_t count) {
    for (std::size_t present = 0; present < cells_.size(); ++present) {
      const std::size_t absent = cells_.size() - 1 - present;
      if (cells_[present] == (std::popcount(absent) % 2 == 0 ? -count : count)) add(atoms_, absent, {0, 0});
    }
  }

  void keep(std::uint32_t set, Item item, ItemsetTree::Node node, Range range) {
    add(atoms_, 0, std::move(range));
    candidate_.back() = static_cast<std::uint32_t>(sets_.size());
    extensions_.emplace(key(set, item), candidate_.back());
    sets_.push_back({node, set, item, subsets_.size(), candidate_.size()});
    subsets_.append_range(candidate_);
  }

  const SummaryPart& part_;
  const Summary& summary_;
  bool use_threshold_;
  std::vector<Fact>& facts_;
  std::vector<FullSet> sets_;
  std::vector<std::uint32_t> subsets_;
  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> extensions_;
  std::vector<std::uint32_t> candidate_;
  std::vector<Atom> atoms_;
  std::vector<std::int64_t> cells_;
};

}  // namespace

bool add_summary_facts(const SummaryPart& part, const Schema& schema, const SummaryScope& scope,
                       std::size_t most, std::vector<Fact>& facts) {
  std::vector<Item> items;
  std::map<std::uint32_t, std::vector<std::uint32_t>> unlisted;
  for (const std::uint32_t number : scope.attributes) {
    const Attribute& attribute = schema[number];
    if (!part.saw(attribute)) continue;
    // An open column's unnamed value can take the rows of any rare values, so only named ones matter.
    const std::uint32_t first = attribute.categorical() ? 0 : Atom::kYes;
    const std::size_t last = attribute.categorical() ? attribute.values.size() : Atom::kYes + 1;
    for (Atom atom{number, first}; atom.value < last; ++atom.value) {
      const bool named = !attribute.categorical() || std::ranges::binary_search(scope.named, atom);
      if (scope.only_named && !named) continue;
      if (const std::optional<Item> item = part.item_of(atom)) {
        items.push_back(*item);
      } else if (named || attribute.kind == Attribute::Kind::closed) {
        unlisted[number].push_back(atom.value);
      }
    }
  }
  std::ranges::sort(items);
  Walk walk(part, scope.use_threshold, facts);
  const bool finished = walk.run(items, most);
  for (const auto& [number, values] : unlisted) walk.add_unlisted(schema[number], number, values);
  return finished;
}

}  // namespace fb
