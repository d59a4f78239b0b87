// The count of any frequent itemset, from the non-derivable ones (Calders and Goethals, "Mining all
// non-derivable frequent itemsets", 2002). A set that is not stored has a smallest subset that is not, which
// is either infrequent or has an empty cell. An empty cell stays empty in every superset, so it gives the
// count as a signed sum over a few smaller sets, and the 2^k subsets of a large set are never visited.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/run.h"
#include "deduce/rule_set.h"
#include "model/summary.h"

namespace fb {

// Serves one thread, and remembers recent answers in a fixed amount of memory.
class DerivedCounts {
 public:
  // Of Kind::non_derivable. Both must outlive this.
  DerivedCounts(const Summary& summary, const Run& run);

  // 0 if the set is not frequent. `items` rise. Counts that no data has are an InconsistentError.
  std::uint64_t count(std::span<const Item> items);

 private:
  // The sum of 128 random bits for each item. Two sets agree in it far less often than memory fails.
  using Print = unsigned __int128;
  struct alignas(32) Memo {
    Print print = 0;
    std::uint64_t count = 0;
    // For a smallest set that is not stored, the absent items of an empty cell.
    RuleSet::Positions absent = 0;
  };

  [[nodiscard]] std::size_t place_of(Print print) const {
    return static_cast<std::size_t>(print) & (memos_.size() - 1);
  }
  void prefetch_subsets(Print print, std::span<const Item> absent) const;
  Memo solve(std::span<const Item> items, Print print);
  Memo solve_anew(std::span<const Item> items, Print print);
  Memo deduce(std::span<const Item> items, Print print);
  std::uint64_t sum_over(std::span<const Item> items, Print print, std::span<const Item> absent);

  const Summary& summary_;
  const Run& run_;
  std::vector<Print> prints_;
  std::vector<Memo> memos_;
  std::size_t misses_ = 0;
  std::vector<RuleSet> rules_;
  std::vector<ItemsetTree::Node> nodes_;
  std::vector<std::int64_t> cells_;
};

}  // namespace fb
