#include "bound/wide/pricing.h"

#include <algorithm>
#include <utility>

#include "bound/wide/descent.h"

namespace fb {
namespace {

constexpr std::size_t kCheapStates = 400'000;
// About 400 MB.
constexpr std::size_t kMostStates = 12'000'000;

std::vector<double> normalised(std::span<const Integer> weights) {
  std::size_t bits = 0;
  for (const Integer& weight : weights) bits = std::max(bits, weight.bits());
  std::vector<double> scaled;
  scaled.reserve(weights.size());
  for (const Integer& weight : weights) scaled.push_back(weight.to_double(-static_cast<int>(bits)));
  return scaled;
}

}  // namespace

Pricing::Pricing(const Circuit& circuit, const CellWalker& walker, std::vector<const Formula*> formulae,
                 Budget& budget)
    : circuit_(circuit),
      walker_(walker),
      formulae_(std::move(formulae)),
      whole_tree_(tree_over(std::vector(formulae_.size(), true), kCheapStates, budget)) {}

std::optional<JunctionTree> Pricing::tree_over(const std::vector<bool>& wanted, std::size_t most_states,
                                               Budget& budget) const {
  const std::optional<JunctionPlan> plan = plan_junction_tree(circuit_, wanted, budget);
  return plan ? build_junction_tree(circuit_, *plan, most_states, false, budget) : std::nullopt;
}

SatSearch& Pricing::sat() {
  if (!sat_) sat_ = std::make_unique<SatSearch>(circuit_, formulae_);
  return *sat_;
}

std::vector<GridCell> Pricing::guess(std::span<const Integer> weights, std::vector<const GridCell*> starts,
                                     std::size_t most, Budget& budget) {
  const std::vector<double> scaled = normalised(weights);
  random_.shuffle(starts);
  starts.resize(std::min(starts.size(), circuit_.forbidding.empty() ? 2 * most : most));
  std::vector<GridCell> found = descend(circuit_, walker_, scaled, starts, 0, most, random_, budget);
  if (exact_is_cheap()) return found;
  const std::size_t axes = circuit_.forbidding.empty() ? circuit_.grid.axes.size() : 0;
  for (std::size_t kicks = 4; found.empty() && kicks < 4 * axes; kicks *= 2)
    found = descend(circuit_, walker_, scaled, starts, kicks, most, random_, budget);

  // Hard clauses hem a walk in, so its columns gain little until SAT finds a new region for it.
  constexpr int kGreedyTries = 3;
  for (int tries = 0; !circuit_.forbidding.empty() && tries < kGreedyTries && (tries == 0 || found.empty());
       ++tries) {
    const std::optional<GridCell> cell = sat().greedy(weights, random_, budget);
    if (!cell) break;
    std::ranges::move(descend(circuit_, walker_, scaled, std::array{&*cell}, 0, 1, random_, budget),
                      std::back_inserter(found));
  }
  return found;
}

Pricing::Exact Pricing::exact(std::span<const Integer> weights, const Integer& threshold, Budget& budget) {
  if (!whole_tree_) {
    std::vector<bool> wanted = circuit_.forbidden;
    bool covered = partial_tree_.has_value();
    for (std::size_t formula = 0; formula < wanted.size(); ++formula) {
      wanted[formula] = wanted[formula] || !weights[formula].is_zero();
      covered = covered && (!wanted[formula] || in_partial_tree_[formula]);
    }
    if (!covered) {
      partial_tree_.reset();
      // SAT is at home with hard clauses, and a tree that they make too wide shows it only late.
      partial_tree_ = tree_over(wanted, circuit_.forbidding.empty() ? kMostStates : kCheapStates / 8, budget);
      in_partial_tree_ = std::move(wanted);
    }
  }
  if (const std::optional<JunctionTree>& tree = whole_tree_ ? whole_tree_ : partial_tree_) {
    std::optional<CheapestCell> cheapest = cheapest_cell(circuit_, *tree, weights, budget);
    if (!cheapest) return {std::max(threshold, Integer())};
    return {cheapest->cost,
            cheapest->cost < threshold ? std::optional(std::move(cheapest->cell)) : std::nullopt};
  }
  SatSearch::Below below = sat().below(weights, threshold, budget);
  return {below.finished && !below.cell ? std::optional(threshold) : std::nullopt, std::move(below.cell),
          true};
}

}  // namespace fb
