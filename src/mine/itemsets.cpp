#include "mine/itemsets.h"

#include <algorithm>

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
  std::ranges::sort(required);
  required.erase(std::unique(required.begin(), required.end()), required.end());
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

// Searches get dearer as the threshold falls, so it is halved from the top before it is bisected.
std::uint64_t highest_threshold(const MiningSource& source,
                                const std::function<bool(std::uint64_t)>& enough) {
  const std::uint64_t lowest = source.least_min_count();
  std::uint64_t too_high = lowest + 1;
  for (const std::uint64_t count : source.item_counts()) too_high = std::max(too_high, count + 1);
  std::uint64_t good = std::max(lowest, too_high / 2);
  for (; good > lowest && !enough(good); good = std::max(lowest, good / 2)) too_high = good;
  while (too_high - good > 1) {
    const std::uint64_t middle = good + (too_high - good) / 2;
    (enough(middle) ? good : too_high) = middle;
  }
  return good;
}

std::uint64_t threshold_for_top(const MiningSource& source, Target target, const ItemFilter& filter,
                                std::uint64_t wanted, const Run& run) {
  return highest_threshold(source, [&](std::uint64_t min_count) {
    try {
      return ItemsetSearch(source, target, min_count, filter).run({}, wanted, run) >= wanted;
    } catch (const TooManyResults&) {
      return true;
    }
  });
}

}  // namespace fb
