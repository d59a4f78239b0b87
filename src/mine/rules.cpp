#include "mine/rules.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "base/text.h"
#include "mine/levels/families.h"
#include "mine/too_many.h"

namespace fb {
namespace {

using Positions = RuleSet::Positions;
using Wide = unsigned __int128;

// A set of k items has up to 2^k rules, so a task takes fewer of the larger sets.
constexpr std::size_t kRulesPerTask = 1 << 16;
constexpr std::size_t kRuleTasksPerThread = 8;
constexpr std::uint64_t kRulesBetweenChecks = 1 << 16;

constexpr std::string_view kConfidentRules = "rules, counting redundant ones";

struct Found {
  Node set;
  Positions consequent;
  Node antecedent_node;
  Node consequent_node;
};

// Compares a count with a share of another, exactly.
class Confidence {
 public:
  explicit Confidence(const Rational& least) : least_(least) {}

  [[nodiscard]] bool reached(std::uint64_t count, std::uint64_t of) const {
    if (!least_.denominator().is_small()) return least_.denominator() * count >= least_.numerator() * of;
    return Wide{count} * static_cast<std::uint64_t>(least_.denominator().small()) >=
           Wide{of} * static_cast<std::uint64_t>(least_.numerator().small());
  }

 private:
  const Rational& least_;
};

// What the threads of one search share.
struct Shared {
  const Lattice& lattice;
  const RuleQuery& query;
  const Run& run;
  // By rank.
  std::vector<bool> may_follow;
  std::vector<bool> required;
  std::size_t required_count = 0;
  std::atomic<std::uint64_t> confident = 0;
};

// Finds the rules of one set after another. Items move from the antecedent to the consequent from the last to
// the first, so those still to move keep their positions.
class Splitter {
 public:
  Splitter(Shared& shared, std::size_t size, std::vector<Found>& found)
      : shared_(shared),
        lattice_(shared.lattice),
        confidence_(shared.query.min_confidence),
        size_(size),
        found_(found) {}

  void split(Node set) {
    lattice_.ranks_of(set, std::span(ranks_).first(size_));
    movable_ = 0;
    std::size_t required = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      movable_ |= shared_.may_follow[ranks_[i]] ? 1U << i : 0;
      required += shared_.required[ranks_[i]] ? 1 : 0;
    }
    set_ = set;
    if (required == shared_.required_count) move_items(set, 0, size_);
  }

  void check_limits() {
    shared_.confident += std::exchange(unchecked_, 0);
    if (shared_.confident > shared_.query.max_rules)
      throw TooManyResults(shared_.query.max_rules, {size_, lattice_.count(set_)}, kConfidentRules);
    shared_.run.throw_if_stopped();
  }

 private:
  // A smaller antecedent of the same set has no more confidence, so a failure ends the branch.
  void move_items(Node antecedent, Positions consequent, std::size_t below) {
    const auto moved = static_cast<std::size_t>(std::popcount(consequent));
    if (moved + 1 == size_ || moved == shared_.query.max_consequent_size) return;
    const Node* const subsets = lattice_.subsets(antecedent, size_ - moved);
    for (Positions left = movable_ & ((1U << below) - 1); left != 0; left &= left - 1) {
      const auto position = static_cast<std::size_t>(std::countr_zero(left));
      if (!confidence_.reached(lattice_.count(set_), lattice_.count(subsets[position]))) continue;
      consider(subsets[position], consequent | 1U << position);
      move_items(subsets[position], consequent | 1U << position, position);
    }
  }

  void consider(Node antecedent, Positions consequent) {
    if (++unchecked_ == kRulesBetweenChecks) check_limits();
    const Positions left = ((1U << size_) - 1) & ~consequent;
    antecedent_count_ = lattice_.count(antecedent);
    // One item shorter settles nearly all, so that is tried before the rest.
    if (!shared_.query.keep_redundant && (beaten<false>(set_, size_, antecedent, left, left) ||
                                          beaten<true>(set_, size_, antecedent, left, left)))
      return;
    Node node = set_;
    std::size_t size = size_;
    for (Positions rest = left; rest != 0; rest ^= std::bit_floor(rest))
      node = lattice_.subsets(node, size--)[std::bit_width(rest) - 1];
    found_.push_back({set_, consequent, antecedent, node});
  }

  // Whether a rule without some of the `droppable` items is as confident. `left` has the positions in `set`
  // of the antecedent's items, and is right up to the highest droppable one.
  template <bool Deep>
  [[nodiscard]] bool beaten(Node set, std::size_t size, Node antecedent, Positions left,
                            Positions droppable) const {
    const Node* const sets = lattice_.subsets(set, size);
    const Node* const antecedents =
        lattice_.subsets(antecedent, static_cast<std::size_t>(std::popcount(left)));
    std::size_t place = 0;
    for (Positions rest = droppable; rest != 0; rest &= rest - 1, ++place) {
      const Node shorter_set = sets[std::countr_zero(rest)];
      if (Wide{lattice_.count(shorter_set)} * antecedent_count_ >=
          Wide{lattice_.count(set_)} * lattice_.count(antecedents[place]))
        return true;
      const Positions bit = rest & -rest;
      if (Deep && place != 0 &&
          beaten<Deep>(shorter_set, size - 1, antecedents[place], left ^ bit, droppable & (bit - 1)))
        return true;
    }
    return false;
  }

  Shared& shared_;
  const Lattice& lattice_;
  Confidence confidence_;
  std::size_t size_;
  std::vector<Found>& found_;
  std::uint64_t unchecked_ = 0;

  Node set_ = 0;
  std::array<Rank, RuleSet::kMaxSize> ranks_{};
  Positions movable_ = 0;
  std::uint64_t antecedent_count_ = 0;
};

void deliver(const Found& found, std::size_t size, const Lattice& lattice,
             const std::function<void(const Rule&)>& take) {
  std::array<Rank, RuleSet::kMaxSize> ranks{};
  lattice.ranks_of(found.set, std::span(ranks).first(size));
  std::array<Rank, RuleSet::kMaxSize> items{};
  const std::size_t left = size - static_cast<std::size_t>(std::popcount(found.consequent));
  std::array<std::size_t, 2> next{0, left};
  for (std::size_t i = 0; i < size; ++i) items[next[(found.consequent >> i) & 1]++] = ranks[i];
  take({std::span(items).first(left), std::span(items).subspan(left, size - left), lattice.count(found.set),
        lattice.count(found.antecedent_node), lattice.count(found.consequent_node)});
}

std::vector<bool> by_rank(std::span<const Item> items, const Ranking& ranking) {
  std::vector<bool> listed(ranking.size());
  for (const Item item : items) {
    if (ranking.ranks[item] != kNoRank) listed[ranking.ranks[item]] = true;
  }
  return listed;
}

// Any split of any of a set's implied items is a rule that always holds, so a blow-up shows before it begins.
void check_rules_fit(const RuleQuery& query, Widest widest) {
  if (!query.consequents.empty() || !query.filter.required.empty() ||
      std::min(query.filter.max_size, query.max_consequent_size) < widest.size)
    return;
  const Integer certain = Integer::power(3, widest.implied) - Integer::power(2, widest.implied + 1);
  if (certain > query.max_rules) throw TooManyResults(query.max_rules, widest, kConfidentRules);
}

}  // namespace

Widest check_frequent_sets_fit(const MiningSource& source, const Ranking& ranking, std::size_t max_size,
                               const Run& run) {
  return walk(source.start(ranking, Goal::frequent, {}, run), ranking, {max_size, kMaxHeldSets}, {}, run)
      .widest;
}

RuleTotals find_rules(const MiningSource& source, std::uint64_t min_count, const RuleQuery& query,
                      const std::function<void(const Rule&)>& take, const Run& run) {
  const Ranking ranking = source.rank(min_count, query.filter.excluded);
  if (query.filter.unmet ||
      std::ranges::any_of(query.filter.required, [&](Item item) { return ranking.ranks[item] == kNoRank; }))
    return {};
  check_rules_fit(query, check_frequent_sets_fit(source, ranking, query.filter.max_size, run));
  const Lattice lattice =
      mine_family(Target::frequent, ranking, source.counters(ranking, run), {query.filter.max_size}, run);
  Shared shared{lattice, query, run, by_rank(query.consequents, ranking),
                by_rank(query.filter.required, ranking)};
  if (query.consequents.empty()) shared.may_follow.flip();
  shared.required_count = static_cast<std::size_t>(std::ranges::count(shared.required, true));

  std::uint64_t listed = 0;
  std::vector<std::vector<Found>> found(run.threads() * kRuleTasksPerThread);
  for (std::size_t size = 2; size <= lattice.height(); ++size) {
    const std::size_t step = std::max<std::size_t>(1, kRulesPerTask >> size);
    const std::size_t end = lattice.first_of(size + 1);
    for (std::size_t first = lattice.first_of(size); first < end; first += step * found.size()) {
      run.parallel_for(std::min(found.size(), (end - first + step - 1) / step), [&](std::size_t task) {
        std::vector<Found> own = std::move(found[task]);
        Splitter splitter(shared, size, own);
        for (std::size_t set = first + task * step; set < std::min(end, first + (task + 1) * step); ++set)
          splitter.split(static_cast<Node>(set));
        splitter.check_limits();
        found[task] = std::move(own);
      });
      for (std::vector<Found>& part : found) {
        for (const Found& rule : part) deliver(rule, size, lattice, take);
        listed += part.size();
        part.clear();
      }
      run.progress([&] { return fmt::format("{} so far, now of {} items", counted(listed, "rule"), size); });
    }
  }
  return {listed, shared.confident - listed};
}

// Each try holds all its frequent sets, so the threshold comes down by steps that each about double them.
std::uint64_t threshold_for_top(const MiningSource& source, const RuleQuery& query, std::uint64_t wanted,
                                const Run& run) {
  constexpr std::uint64_t kFewSets = 100'000;
  const ItemFilter unrequired{query.filter.max_size, {}, query.filter.excluded};
  for (std::uint64_t sets = std::min(wanted, kMaxHeldSets);;) {
    const std::uint64_t min_count = threshold_for_top(source, Target::frequent, unrequired, sets, run);
    std::vector<std::uint64_t> counts;
    find_rules(source, min_count, query, [&](const Rule& rule) { counts.push_back(rule.count); }, run);
    if (counts.size() >= wanted) return lowest_of_top(counts, wanted);
    if (min_count == source.least_min_count()) return min_count;
    sets *= counts.size() < wanted / 8 && sets < kFewSets ? 8 : 2;
  }
}

}  // namespace fb
