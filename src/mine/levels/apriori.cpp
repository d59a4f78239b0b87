#include "mine/levels/apriori.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <utility>

#include "mine/levels/families.h"

namespace fb {
namespace {

using Positions = RuleSet::Positions;

// Returns whether the candidates have to be counted.
bool record(LevelTally& tally, CountRange range, std::uint64_t candidates, const Ranking& ranking) {
  const auto lower = static_cast<std::uint64_t>(range.lower);
  const auto upper = static_cast<std::uint64_t>(range.upper);
  const bool counted = lower < upper && upper >= ranking.min_count;
  tally.candidates += candidates;
  tally.surely_frequent += lower >= ranking.min_count ? candidates : 0;
  tally.surely_infrequent += upper < ranking.min_count ? candidates : 0;
  tally.derived += lower == upper ? candidates : 0;
  tally.counted += counted ? candidates : 0;
  tally.within_half_per_mille += upper - lower <= ranking.rows / 2000 ? candidates : 0;
  tally.within_per_mille += upper - lower <= ranking.rows / 1000 ? candidates : 0;
  tally.total_width.add_product(upper - lower, candidates);
  return counted;
}

void add(LevelTally& total, const LevelTally& part) {
  for (const auto field : {&LevelTally::candidates, &LevelTally::surely_frequent,
                           &LevelTally::surely_infrequent, &LevelTally::derived, &LevelTally::counted,
                           &LevelTally::within_half_per_mille, &LevelTally::within_per_mille})
    total.*field += part.*field;
  total.total_width += part.total_width;
}

// Sparse data has far too many pairs to propose one by one, and a pair's range depends only on two counts.
LevelTally tally_pairs(const Ranking& ranking, std::size_t depth) {
  std::map<std::uint64_t, std::uint64_t> items_by_count;
  for (const std::uint64_t count : ranking.counts) ++items_by_count[count];
  const RuleSet rules(2, depth);
  LevelTally tally;
  for (auto a = items_by_count.begin(); a != items_by_count.end(); ++a) {
    for (auto b = a; b != items_by_count.end(); ++b) {
      std::array<std::int64_t, 4> counts{static_cast<std::int64_t>(ranking.rows),
                                         static_cast<std::int64_t>(a->first),
                                         static_cast<std::int64_t>(b->first)};
      const std::uint64_t pairs = a == b ? a->second * (a->second - 1) / 2 : a->second * b->second;
      record(tally, rules.range(std::span(counts).last(rules.subsets().size())), pairs, ranking);
    }
  }
  return tally;
}

// A set's mark is the absent items of an empty cell, if it is known to have one. In a superset that cell
// splits into an even and an odd one, both empty, so the count follows without building the table.
class DeducingSieve final : public Sieve {
 public:
  DeducingSieve(const Ranking& ranking, std::size_t depth)
      : ranking_(ranking), depth_(depth), deducer_(depth) {}

  void sift(const Lattice& lattice, Counter& counter, Brood& brood) override {
    const std::size_t size = brood.set_size();
    if (tallies.size() < size) tallies.resize(size);
    unknown_.clear();
    ranks_.clear();
    for (std::size_t i = 0; i < brood.counts.size(); ++i) {
      if (brood.counted()) {
        brood.marks[i] = find_empty_cell(lattice, brood, i);
        continue;
      }
      brood.marks[i] = inherited_cell(lattice, brood.subsets[i], size);
      const CountRange range = brood.marks[i] != 0
                                   ? pinned_by(brood.marks[i], lattice, brood.subsets[i], size)
                                   : deducer_.range(lattice, brood.subsets[i], size);
      brood.counts[i] = static_cast<std::uint64_t>(range.upper);
      if (record(tallies[size - 1], range, 1, ranking_)) {
        unknown_.push_back(i);
        ranks_.push_back(brood.last_ranks[i]);
      } else if (brood.marks[i] == 0 && range.pinned()) {
        brood.marks[i] = usable(deducer_.empty_cell(range.upper));
      }
    }
    if (unknown_.empty()) return;
    counts_.resize(unknown_.size());
    counter.count(brood.prefix, brood.partners, ranks_, counts_.data());
    for (std::size_t j = 0; j < unknown_.size(); ++j) {
      brood.counts[unknown_[j]] = counts_[j];
      if (counts_[j] >= ranking_.min_count)
        brood.marks[unknown_[j]] = find_empty_cell(lattice, brood, unknown_[j]);
    }
  }

  std::vector<LevelTally> tallies;

 private:
  // The cells that it splits into must both be within the depth.
  [[nodiscard]] Positions usable(std::optional<Positions> cell) const {
    return cell && std::cmp_less(std::popcount(*cell), depth_) ? *cell : 0;
  }

  Positions find_empty_cell(const Lattice& lattice, const Brood& brood, std::size_t i) {
    deducer_.range(lattice, brood.subsets[i], brood.set_size());
    return usable(deducer_.empty_cell(static_cast<std::int64_t>(brood.counts[i])));
  }

  static Positions inherited_cell(const Lattice& lattice, const Node* subsets, std::size_t size) {
    Positions best = 0;
    for (std::size_t j = 0; j < size; ++j) {
      const Positions cell = lattice.mark(subsets[j]);
      const Positions below = (1U << j) - 1;
      if (cell != 0 && (best == 0 || std::popcount(cell) < std::popcount(best)))
        best = (cell & below) | (cell & ~below) << 1;
    }
    return best;
  }

  // The sum, with alternating signs, over the subsets that lack some of `absent`.
  static std::int64_t signed_sum(Positions absent, const Lattice& lattice, const Node* subsets,
                                 std::size_t size) {
    std::int64_t sum = 0;
    for (Positions left = absent; left != 0; left &= left - 1) {
      const int position = std::countr_zero(left);
      const Node subset = subsets[position];
      const Positions lower = absent & ((1U << position) - 1);
      sum += static_cast<std::int64_t>(lattice.count(subset));
      if (lower != 0) sum -= signed_sum(lower, lattice, lattice.subsets(subset, size - 1), size - 1);
    }
    return sum;
  }

  static CountRange pinned_by(Positions absent, const Lattice& lattice, const Node* subsets,
                              std::size_t size) {
    const std::int64_t count = signed_sum(absent, lattice, subsets, size);
    return {count, count};
  }

  const Ranking& ranking_;
  std::size_t depth_;
  Deducer deducer_;
  std::vector<std::size_t> unknown_;
  std::vector<Rank> ranks_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace

std::vector<LevelTally> tally_levels(const Ranking& ranking, std::uint64_t items,
                                     const CounterMaker& make_counter, std::size_t rule_depth,
                                     const LevelLimits& limits, const Run& run) {
  std::vector<std::unique_ptr<Sieve>> sieves(run.threads());
  for (std::unique_ptr<Sieve>& sieve : sieves) sieve = std::make_unique<DeducingSieve>(ranking, rule_depth);
  Lattice lattice(ranking.rows);
  extend_levels(lattice, ranking, make_counter, sieves, limits, run);

  std::vector<LevelTally> tallies(std::max<std::size_t>(lattice.height() + 1, 2));
  record(tallies[0], {0, static_cast<std::int64_t>(ranking.rows)}, items, ranking);
  if (limits.max_size >= 2) tallies[1] = tally_pairs(ranking, rule_depth);
  for (const std::unique_ptr<Sieve>& sieve : sieves) {
    const std::vector<LevelTally>& parts = static_cast<const DeducingSieve&>(*sieve).tallies;
    for (std::size_t i = 0; i < parts.size(); ++i) add(tallies[i], parts[i]);
  }
  for (std::size_t size = 1; size <= lattice.height(); ++size)
    tallies[size - 1].frequent = lattice.first_of(size + 1) - lattice.first_of(size);
  while (!tallies.empty() && tallies.back().candidates == 0) tallies.pop_back();
  return tallies;
}

}  // namespace fb
