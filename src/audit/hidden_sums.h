#pragma once

#include <set>
#include <span>
#include <vector>

#include "audit/verdict.h"
#include "bound/scope.h"

namespace fb {

// Finds hidden cells that are safe one by one, and together are a small group.
class HiddenSums {
 public:
  HiddenSums(const Source& source, const Groups& groups, std::uint64_t threshold);

  // Keeps those that may be part of such a sum.
  void consider(std::span<const Examined> examined);
  // Appends the sums that are not safe, unless they are listed already. False if it ran out of work.
  bool search(std::vector<Examined>& listed, Prover& prover, Budget& budget);

 private:
  [[nodiscard]] bool may_be_left_out(const Group& group) const;

  const Groups& groups_;
  std::uint64_t threshold_;
  // Those of each long table whose figures are exact.
  std::set<Attributes> long_tables_;
  std::vector<Examined> cells_;
};

}  // namespace fb
