#include "mine/levels/families.h"

namespace fb {
namespace {

std::size_t rule_depth(Target family) {
  switch (family) {
    case Target::free: return 1;
    case Target::disjunction_free: return 2;
    default: return kAllRules;
  }
}

// Counts first and deduces after: a count is a few vector operations, and on sparse data few candidates pass.
class FamilySieve final : public Sieve {
 public:
  FamilySieve(Target family, std::uint64_t min_count)
      : family_(family), min_count_(min_count), deducer_(rule_depth(family)) {}

  void sift(const Lattice& lattice, Counter& counter, Brood& brood) override {
    if (!brood.counted()) counter.count(brood.prefix, brood.partners, brood.last_ranks, brood.counts.data());
    if (family_ == Target::frequent) return;
    for (std::size_t i = 0; i < brood.counts.size(); ++i) {
      if (brood.counts[i] < min_count_) continue;
      const auto count = static_cast<std::int64_t>(brood.counts[i]);
      const CountRange range = deducer_.range(lattice, brood.subsets[i], brood.set_size());
      if (range.lower < count && count < range.upper) continue;
      if (count < range.lower || count > range.upper) fail_contradictory_counts();
      // A count at an end of its range leaves a cell empty, and that makes every superset derivable.
      brood.marks[i] = Brood::kLast;
      if (family_ != Target::non_derivable || range.pinned()) brood.counts[i] = 0;
    }
  }

 private:
  Target family_;
  std::uint64_t min_count_;
  Deducer deducer_;
};

}  // namespace

void Deducer::resize(std::size_t size) {
  size_ = size;
  rules_ = RuleSet(size, depth_);
  nodes_.resize(rules_.subsets().size());
  cells_.resize(rules_.subsets().size());
}

void extend_family(Lattice& lattice, Target family, const Ranking& ranking, const CounterMaker& make_counter,
                   LevelLimits limits, const Run& run) {
  std::vector<std::unique_ptr<Sieve>> sieves(run.threads());
  for (std::unique_ptr<Sieve>& sieve : sieves)
    sieve = std::make_unique<FamilySieve>(family, ranking.min_count);
  limits.linked_sizes = rule_depth(family);
  extend_levels(lattice, ranking, make_counter, sieves, limits, run);
}

Lattice mine_family(Target family, const Ranking& ranking, const CounterMaker& make_counter,
                    LevelLimits limits, const Run& run) {
  Lattice lattice(ranking.rows);
  extend_family(lattice, family, ranking, make_counter, limits, run);
  return lattice;
}

}  // namespace fb
