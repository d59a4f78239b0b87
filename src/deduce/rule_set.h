// The rules of table.h up to a depth: those whose cell has at most that many absent items. Depth 1 is
// monotonicity and decides free sets, depth 2 decides disjunction-free sets, and all of them decide
// derivability (Calders and Goethals, "Minimal k-free representations of frequent sets", 2003).
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "deduce/table.h"

namespace fb {

inline constexpr std::size_t kAllRules = SIZE_MAX;

// Throws the InconsistentError for counts that break a rule.
[[noreturn]] void fail_contradictory_counts();

class RuleSet {
 public:
  // Positions in the itemset, as bits.
  using Positions = std::uint32_t;
  static constexpr std::size_t kMaxSize = 31;

  // The subset that lacks `absent`. It is subset number `larger` without the item at `position`, which is
  // below every position that `larger` lacks.
  struct Subset {
    Positions absent;
    std::uint32_t larger;
    std::uint8_t position;
    std::uint8_t lacks;
  };

  // For itemsets of `size` items. Both are at least 1.
  RuleSet(std::size_t size, std::size_t depth);

  // The subsets whose counts the rules read. Each comes before its supersets, and the whole set is last.
  [[nodiscard]] std::span<const Subset> subsets() const { return subsets_; }

  // As deduce_range, for counts in the order of subsets().
  CountRange range(std::span<std::int64_t> counts) const;

  // Given what range() left and the true count: the empty cell with the fewest absent items.
  [[nodiscard]] std::optional<Positions> empty_cell(std::span<const std::int64_t> cells,
                                                    std::int64_t count) const;

 private:
  struct Subtraction {
    std::uint32_t from;
    std::uint32_t what;
  };

  bool complete_;
  std::vector<Subset> subsets_;
  std::vector<Subtraction> inversion_;
};

}  // namespace fb
