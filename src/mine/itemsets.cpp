#include "mine/itemsets.h"

#include <algorithm>
#include <cmath>

#include "base/sort_distinct.h"
#include "mine/depth/tree_frame.h"
#include "mine/levels/families.h"
#include "mine/too_many.h"

namespace fb {
namespace {

std::optional<Goal> goal_of(Target target) {
  switch (target) {
    case Target::frequent: return Goal::frequent;
    case Target::closed: return Goal::closed;
    case Target::maximal: return Goal::maximal;
    default: return std::nullopt;
  }
}

// A threshold that leaves about as many pairs of items as there are sets wanted.
std::uint64_t first_guess(std::span<const std::uint64_t> item_counts, std::uint64_t wanted) {
  std::vector<std::uint64_t> counts(item_counts.begin(), item_counts.end());
  const auto items = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(wanted)));
  return counts.empty() ? 0 : lowest_of_top(counts, std::min<std::uint64_t>(items, counts.size() / 4 + 1));
}

}  // namespace

ItemsetSearch::ItemsetSearch(const MiningSource& source, Target target, std::uint64_t min_count,
                             ItemFilter filter)
    : source_(source),
      target_(target),
      filter_(std::move(filter)),
      ranking_(source.rank(min_count, filter_.excluded)) {}

Integer ItemsetSearch::run(const Destination& destination, std::optional<std::uint64_t> max_sets,
                           const Run& run) const {
  std::vector<Rank> required;
  required.reserve(filter_.required.size());
  for (const Item item : filter_.required) required.push_back(ranking_.ranks[item]);
  sort_distinct(required);
  if (filter_.unmet || (!required.empty() && required.back() == kNoRank)) return 0;

  const WalkLimits limits{filter_.max_size, max_sets};
  if (const std::optional<Goal> goal = goal_of(target_)) {
    const Start start = source_.start(ranking_, *goal, required, run);
    if (goal == Goal::frequent && max_sets && destination.write)
      check_number_cheaply(start, ranking_, limits, run);
    return walk(start, ranking_, limits, destination, run).itemsets;
  }
  const LevelLimits stored{filter_.max_size,
                           required.empty() ? max_sets.value_or(kMaxStoredSets) : kMaxStoredSets};
  const ItemsetTree tree =
      mine_family(target_, ranking_, source_.counters(ranking_, run), stored, run).take_tree();
  if (required.empty() && !destination.write) return tree.itemsets();
  return walk(start_on_tree(tree, required), ranking_, limits, destination, run).itemsets;
}

// Searches get dearer as the threshold falls, so it is halved until there are enough sets, and bisected while
// there are far too many. Between the two, the counts of the sets give the answer.
std::uint64_t threshold_for_top(const MiningSource& source, Target target, const ItemFilter& filter,
                                std::uint64_t wanted, const Run& run) {
  constexpr std::uint64_t kMostWantedToHold = 1 << 21;
  const bool hold = wanted <= kMostWantedToHold;
  const std::uint64_t lowest = source.least_min_count();
  std::uint64_t too_high = lowest + 1;
  for (const std::uint64_t count : source.item_counts()) too_high = std::max(too_high, count + 1);
  std::uint64_t enough = 0;
  std::uint64_t next = filter.required.empty() ? first_guess(source.item_counts(), wanted) : too_high / 2;
  while (too_high > std::max(lowest, enough + 1)) {
    const std::uint64_t min_count = std::max(next, lowest);
    std::vector<std::uint64_t> counts;
    const Destination holder =
        to_callback([&](std::span<const Rank>, std::uint64_t count) { counts.push_back(count); });
    try {
      const Integer found = ItemsetSearch(source, target, min_count, filter)
                                .run(hold ? holder : Destination{}, hold ? 8 * wanted + 1000 : wanted, run);
      if (counts.size() >= wanted) return lowest_of_top(counts, wanted);
      (found >= wanted ? enough : too_high) = min_count;
    } catch (const TooManyResults&) {
      enough = min_count;
    }
    next = enough + (too_high - enough) / 2;
  }
  return std::max(enough, lowest);
}

std::uint64_t lowest_of_top(std::vector<std::uint64_t>& counts, std::uint64_t wanted) {
  const auto last = counts.begin() + static_cast<std::ptrdiff_t>(wanted - 1);
  std::ranges::nth_element(counts, last, std::greater{});
  return *last;
}

}  // namespace fb
