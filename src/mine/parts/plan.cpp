#include "mine/parts/plan.h"

#include <algorithm>
#include <atomic>

#include "mine/levels/families.h"
#include "mine/too_many.h"

namespace fb {
namespace {

// How many candidates cost as much as a pass that counts none. The constants are in nanoseconds.
std::uint64_t spare_candidates(const Ranking& ranking, const PartedRows::Extent& extent) {
  constexpr double kPerByte = 3;
  constexpr double kPerRow = 0.004;
  constexpr double kPerChunk = 15;
  constexpr double kToPlan = 750;
  constexpr double kBytesToPlan = 200;
  const auto real = [](std::uint64_t number) { return static_cast<double>(number); };
  const double mean_count = std::ranges::fold_left(ranking.counts, 0.0, std::plus{}) / ranking.size();
  const double left_by_merging = std::min(1.0, real(extent.packed_bytes) / real(extent.entries));
  const double share = 1 / real(extent.workers);
  const double pass = share * kPerByte * real(extent.packed_bytes) + extent.idle_seconds * 1e9;
  const double candidate =
      share * (kPerRow * mean_count * left_by_merging + kPerChunk * real(extent.chunks)) + kToPlan;
  return static_cast<std::uint64_t>(std::min(pass / candidate, real(extent.memory) / kBytesToPlan));
}

// Supposes that every pair is frequent.
class Optimist final : public Counter {
 public:
  explicit Optimist(const Ranking& ranking) : ranking_(ranking) {}

  void count_pairs(Rank first, std::vector<Rank>& partners, std::vector<std::uint64_t>& counts) override {
    for (Rank rank = first + 1; rank < ranking_.size(); ++rank) partners.push_back(rank);
    counts.resize(partners.size(), ranking_.min_count);
  }
  void count(std::span<const Rank> /*prefix*/, std::span<const Rank> /*partners*/,
             std::span<const Rank> candidates, std::uint64_t* counts) override {
    std::fill_n(counts, candidates.size(), ranking_.min_count);
  }

 private:
  const Ranking& ranking_;
};

// Notes the candidates of one level, and keeps them while there is room.
class NotingSieve final : public Sieve {
 public:
  NotingSieve(std::uint64_t min_count, bool subsets_known, std::atomic<std::int64_t>& room)
      : min_count_(min_count), subsets_known_(subsets_known), room_(room) {}

  void sift(const Lattice& lattice, Counter& counter, Brood& brood) override {
    if (brood.counted()) return;
    counter.count(brood.prefix, brood.partners, brood.last_ranks, brood.counts.data());
    open_.clear();
    for (std::size_t i = 0; i < brood.counts.size(); ++i) {
      if (subsets_known_ && is_settled(deducer_.range(lattice, brood.subsets[i], brood.set_size()))) {
        brood.counts[i] = 0;
      } else {
        open_.push_back(brood.last_ranks[i]);
      }
    }
    if (open_.empty()) return;
    noted.add(brood.prefix, open_);
    if (!subsets_known_) return;
    room_ -= std::ssize(open_);
    if (room_ < 0) std::ranges::fill(brood.counts, 0);
  }

  AskedSets noted;

 private:
  [[nodiscard]] bool is_settled(CountRange range) const {
    return range.pinned() || std::cmp_less(range.upper, min_count_);
  }

  std::uint64_t min_count_;
  bool subsets_known_;
  std::atomic<std::int64_t>& room_;
  Deducer deducer_{kAllRules};
  std::vector<Rank> open_;
};

}  // namespace

Plan plan_pass(Lattice& lattice, const Ranking& ranking, const PartedRows::Extent& extent,
               std::size_t max_size, const Run& run) {
  const Lattice::Checkpoint known = lattice.checkpoint();
  const std::uint64_t spare = spare_candidates(ranking, extent);
  const std::uint64_t max_sets = lattice.tree().itemsets() + spare;
  std::atomic<std::int64_t> room = static_cast<std::int64_t>(spare);
  Plan plan{{ranking.size(), known.height == 1 ? 0 : kNoRank, {}}, known.height + 1};
  if (plan.question.size() > spare) return plan;

  for (std::size_t size = known.height + 1; size <= max_size && room >= 0; ++size) {
    std::vector<std::unique_ptr<Sieve>> sieves(run.threads());
    for (std::unique_ptr<Sieve>& sieve : sieves)
      sieve = std::make_unique<NotingSieve>(ranking.min_count, size == known.height + 1, room);
    try {
      extend_levels(
          lattice, ranking, [&] { return std::make_unique<Optimist>(ranking); }, sieves, {size, max_sets},
          run);
    } catch (const TooManyResults&) {
      if (size == known.height + 1) throw;
      break;
    }
    for (const std::unique_ptr<Sieve>& sieve : sieves)
      plan.question.sets.absorb(std::move(static_cast<NotingSieve&>(*sieve).noted));
    plan.reach = size;
    if (lattice.height() < size) break;
  }
  lattice.restore(known);
  plan.question.sets.sort();
  return plan;
}

}  // namespace fb
