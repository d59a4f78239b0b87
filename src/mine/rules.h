// Association rules (Agrawal and Srikant, 1994). A rule is redundant if one with the same consequent and a
// shorter antecedent, the empty one too, has at least its confidence: it has no "improvement" in the sense of
// Bayardo, Agrawal and Gunopulos (1999).
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/rational.h"
#include "mine/itemsets.h"

namespace fb {

struct RuleQuery {
  Rational min_confidence;
  // Applies to the two sides together.
  ItemFilter filter;
  // Unless empty, a consequent has only these items.
  std::vector<Item> consequents;
  std::size_t max_consequent_size = SIZE_MAX;
  bool keep_redundant = false;
  // On the rules that reach the confidence, redundant or not. More is a TooManyResults.
  std::uint64_t max_rules = UINT64_MAX;
};

// Its ranks are those of the source at the same threshold and exclusions.
struct Rule {
  std::span<const Rank> antecedent;
  std::span<const Rank> consequent;
  std::uint64_t count;
  std::uint64_t antecedent_count;
  std::uint64_t consequent_count;
};

struct RuleTotals {
  std::uint64_t listed = 0;
  std::uint64_t redundant = 0;
};

// Calls `take` in order, shortest rules first, from one thread at a time.
RuleTotals find_rules(const MiningSource& source, std::uint64_t min_count, const RuleQuery& query,
                      const std::function<void(const Rule&)>& take, const Run& run);

// The highest threshold that leaves at least `wanted` rules.
std::uint64_t threshold_for_top(const MiningSource& source, const RuleQuery& query, std::uint64_t wanted,
                                const Run& run);

inline constexpr std::uint64_t kMaxHeldSets = 50'000'000;

// All the frequent sets have to be in memory for rules and for Apriori. This counts them first, which is
// quick, and throws TooManyResults if there are more than kMaxHeldSets.
Widest check_frequent_sets_fit(const MiningSource& source, const Ranking& ranking, std::size_t max_size,
                               const Run& run);

}  // namespace fb
