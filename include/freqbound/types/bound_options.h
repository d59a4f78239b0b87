#pragma once

#include <cstdint>

namespace freqbound {

/// Which facts a query may use.
enum class Scope : std::uint8_t {
  /// Every stated fact. Of a summary, the query's attributes and those neighbours that narrow the interval.
  automatic,
  /// Only the facts over the attributes that the query mentions.
  query,
  all,
};

enum class Method : std::uint8_t {
  /// Linear and integer programming: the narrowest interval.
  lp,
  /// Calders' deduction rules.
  rules,
  /// Mannila and Toivonen's sum over itemsets.
  inclusion_exclusion,
};

struct CheckOptions {
  /// Lets rows be split.
  bool fractional = false;
  /// Hands back data sets that fit, and for `bound` that reach each end.
  bool witness = false;
  /// Hands back a proof for `verify`.
  bool proof = false;
};

struct BoundOptions : CheckOptions {
  Scope scope = Scope::automatic;
  Method method = Method::lp;
  /// Leaves out that a summary's missing itemsets are below its threshold.
  bool ignore_threshold = false;
  /// Asks for the very optimum where 1e-8 of the total would otherwise pass as tight, and prints fractions.
  bool exact = false;
  bool explain = false;
  /// Adds the value that each query has in the data set of greatest entropy.
  bool estimate = false;
};

}  // namespace freqbound
