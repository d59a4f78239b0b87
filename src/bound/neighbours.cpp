// Dropping the attributes that a query does not mention is sound but not tight (Tatti, "Safe projections of
// binary data sets", 2006). Correlation is a poor guide to which ones help, so it only orders the
// candidates: they are tried on the linear program, and the best is taken, round after round.
#include "bound/neighbours.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "bound/session.h"

namespace fb {
namespace {

constexpr std::int64_t kWorkOnNeighbours = 24 * Budget::kMillisecond;
constexpr double kMostCellsWithNeighbours = 1024;
constexpr std::size_t kMostFacts = 400;
// With fewer trials than this in the budget, what they find does not repay them.
constexpr std::int64_t kFewestTrials = 150;

std::optional<Rational> width_within(const Scoper& scoper, const Attributes& attributes,
                                     const Quantity& query, Budget& budget) {
  if (scoper.cells(attributes) > kMostCellsWithNeighbours) return std::nullopt;
  const std::optional<ScopedFacts> facts = scoper.gather(attributes, &query, false, kMostFacts);
  budget.charge(5000 + 500 * (facts ? facts->list.size() : kMostFacts));
  if (!facts) return std::nullopt;
  const Quantity* asked = &query;
  Session session(Problem({&scoper.source().schema(), Unit::count, false}, facts->list), {&asked, 1}, {},
                  budget);
  const Interval interval = session.interval(0, {}, budget);
  if (interval.contradiction) return -1;
  if (!interval.lower.bound || !interval.upper.bound) return std::nullopt;
  return *interval.upper.bound - *interval.lower.bound;
}

}  // namespace

void Neighbours::find_ties() const {
  ties_.resize(scoper_.source().schema().size());
  for (const SummaryPart& part : scoper_.source().summaries()) {
    const ItemsetTree& sets = part.summary->sets;
    const auto rows = static_cast<double>(part.summary->rows());
    const auto share = [&](ItemsetTree::Node node) { return static_cast<double>(sets.count[node]) / rows; };
    for (ItemsetTree::Node single = sets.first_child[0]; single < sets.first_child[1]; ++single) {
      for (ItemsetTree::Node pair = sets.first_child[single]; pair < sets.first_child[single + 1]; ++pair) {
        const double a = share(single);
        const double b = share(sets.child(ItemsetTree::kRoot, sets.last_item[pair]).value_or(0));
        const auto strength =
            static_cast<float>(std::abs(share(pair) - a * b) / std::sqrt(a * (1 - a) * b * (1 - b) + 1e-18));
        const std::uint32_t first = part.atoms[sets.last_item[single]].attribute;
        const std::uint32_t second = part.atoms[sets.last_item[pair]].attribute;
        ties_[first].push_back({second, strength});
        ties_[second].push_back({first, strength});
      }
    }
  }
}

Attributes Neighbours::candidates(const Attributes& attributes) const {
  std::call_once(found_, [&] { find_ties(); });
  // An attribute tied to only one of the query's says nothing on how they go together.
  ankerl::unordered_dense::map<std::uint32_t, std::pair<float, float>> strongest_two;
  for (const std::uint32_t attribute : attributes) {
    for (const auto [other, strength] : ties_[attribute]) {
      auto& [first, second] = strongest_two[other];
      second = std::max(second, std::min(first, strength));
      first = std::max(first, strength);
    }
  }
  std::vector<std::pair<float, std::uint32_t>> ranked;
  for (const auto& [other, strengths] : strongest_two) {
    if (!std::ranges::binary_search(attributes, other))
      ranked.emplace_back(-strengths.first * (strengths.second + 0.05F), other);
  }
  std::ranges::sort(ranked);
  return ranked | std::views::values | std::ranges::to<Attributes>();
}

Attributes Neighbours::widen(Attributes attributes, const Quantity& query, const Run& run) const {
  if (2 * scoper_.cells(attributes) > kMostCellsWithNeighbours) return attributes;
  Budget budget(run, kWorkOnNeighbours);
  std::optional<Rational> width = width_within(scoper_, attributes, query, budget);
  if (!width || (kWorkOnNeighbours - budget.left()) * kFewestTrials > kWorkOnNeighbours) return attributes;

  // Each round tries as many candidates as its share of the work allows, those that did best before first.
  constexpr double kShareOfRound = 0.3;
  Attributes waiting = candidates(attributes);
  for (bool fruitless = false; !waiting.empty() && width->sign() > 0 && !budget.spent();) {
    std::vector<std::pair<Rational, std::uint32_t>> tried;
    for (Budget round = budget.share(kShareOfRound); tried.size() < waiting.size() && !round.spent();) {
      const std::uint32_t candidate = waiting[tried.size()];
      tried.emplace_back(
          width_within(scoper_, united(attributes, {candidate}), query, round).value_or(*width), candidate);
    }
    std::ranges::stable_sort(tried, {}, [](const auto& trial) -> const Rational& { return trial.first; });
    std::ranges::copy(tried | std::views::values, waiting.begin());
    if (tried.empty()) break;
    // Some neighbours help only together, so one that does nothing alone is taken once.
    if (tried[0].first >= *width &&
        (std::exchange(fruitless, true) ||
         8 * scoper_.cells(united(attributes, {waiting[0]})) > kMostCellsWithNeighbours))
      break;
    width = std::min(*width, tried[0].first);
    attributes = united(attributes, {waiting[0]});
    waiting.erase(waiting.begin());
  }
  return attributes;
}

}  // namespace fb
