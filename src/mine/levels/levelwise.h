// Apriori's search (Agrawal and Srikant, 1994): a set is a candidate once all its subsets with one item less
// are kept. A Sieve says which candidates to keep, so every family that is closed under subsets shares this.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/run.h"
#include "mine/levels/counter.h"
#include "mine/levels/lattice.h"

namespace fb {

// The candidates that extend one kept set.
struct Brood {
  // The mark of a set that is kept but has no supersets in the family.
  static constexpr std::uint32_t kLast = UINT32_MAX;

  std::vector<Rank> prefix;
  std::span<const Rank> partners;
  // By candidate. Single items and pairs come already counted, and only the frequent ones.
  std::vector<Rank> last_ranks;
  std::vector<std::uint64_t> counts;
  std::vector<std::uint32_t> marks;
  std::vector<const Node*> subsets;

  // Of each candidate.
  [[nodiscard]] std::size_t set_size() const { return prefix.size() + 1; }
  [[nodiscard]] bool counted() const { return prefix.size() < 2; }
};

// Serves one thread.
class Sieve {
 public:
  Sieve() = default;
  Sieve(const Sieve&) = delete;
  Sieve& operator=(const Sieve&) = delete;
  virtual ~Sieve() = default;

  // Sets each count, to a value below the threshold for a candidate that is not to be kept, and any marks.
  virtual void sift(const Lattice& lattice, Counter& counter, Brood& brood) = 0;
};

// Itemsets take about 60 bytes each while they are mined.
inline constexpr std::uint64_t kMaxStoredSets = 100'000'000;

struct LevelLimits {
  std::size_t max_size = SIZE_MAX;
  // More is a TooManyResults.
  std::uint64_t max_sets = kMaxStoredSets;
  // For how many of the largest sizes Lattice::subsets must work.
  std::size_t linked_sizes = SIZE_MAX;
};

// Adds levels until one is empty or too large. `sieves` has one for each of the run's threads.
void extend_levels(Lattice& lattice, const Ranking& ranking, const CounterMaker& make_counter,
                   std::span<const std::unique_ptr<Sieve>> sieves, const LevelLimits& limits, const Run& run);

}  // namespace fb
