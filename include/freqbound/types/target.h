#pragma once

#include <cstdint>

namespace freqbound {

/// Which of the frequent itemsets are wanted.
enum class Target : std::uint8_t {
  /// All of them.
  frequent,
  /// Those with no superset of the same count.
  closed,
  /// Those with no frequent superset.
  maximal,
  /// Those with no subset of the same count.
  free,
  /// Those in which no items imply "a or b" for two others, which may be the same.
  disjunction_free,
  /// Those whose count does not follow from the counts of their subsets.
  non_derivable,
};

}  // namespace freqbound
