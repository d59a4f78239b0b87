#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace freqbound {

/// `count` if the source has a total or any count. A rate is always a `share`.
enum class Unit : std::uint8_t { count, share };

/// Why an interval is only sound, and not shown to be tight.
enum class Reason : std::uint8_t {
  /// It is tight.
  none,
  /// Facts on other attributes were left out.
  scope,
  /// The search in whole rows did not finish.
  whole_rows,
  /// The work budget, the time limit or an interrupt ended the search.
  limit,
  /// The method that was asked for looks for no data set.
  method,
  /// Ever larger data sets come as close to an end as one likes, but none was found to reach it.
  not_attained,
  /// The rate's condition holds for no row of any data set that fits, so there is no rate.
  empty_condition,
};

struct Number {
  /// For a bound, rounded outward. It prints as `decimal`.
  double value = 0;
  std::string decimal;
  /// A fraction such as "3/10", or a whole number.
  std::string exact;
};

struct End {
  /// Proved. Nothing if there is no bound.
  std::optional<Number> bound;
  /// The nearest to the bound that a data set which fits all the facts was found to reach.
  std::optional<Number> reached;
  /// With BoundOptions::explain.
  std::string argument;
  /// With BoundOptions::witness: a data set as CSV. Empty if none was found.
  std::string witness;
};

struct Answer {
  std::string query;
  Unit unit = Unit::count;
  End lower;
  End upper;
  Reason reason = Reason::none;
  /// The rate is bounded over the data sets in which its condition holds for some row; others may fit too.
  bool condition_may_be_empty = false;
  /// With BoundOptions::estimate: a guess within the interval, not proved. Nothing if it cannot be computed.
  std::optional<double> estimate{};

  /// Both ends are reached by data sets that fit all the facts.
  [[nodiscard]] bool tight() const { return reason == Reason::none; }
};

struct Answers {
  std::vector<Answer> answers;
  /// The number of rows, if the source states it.
  std::optional<Number> total;
  /// With BoundOptions::proof: the JSON that `verify` checks.
  std::string proof;
};

enum class Consistency : std::uint8_t { consistent, inconsistent, undecided };

struct ConflictingFact {
  /// Empty, with the line 0, for what a summary says.
  std::string file;
  std::uint32_t line = 0;
  /// Where it stands, in words, and the fact as a facts file would have it.
  std::string place;
  std::string fact;
  /// What this fact could be changed to so that all the facts fit, in words.
  std::string repair;
  /// The ends of that range, if changing this fact alone is enough.
  std::optional<Number> repair_lower;
  std::optional<Number> repair_upper;
};

struct Verdict {
  Consistency consistency = Consistency::undecided;
  /// If inconsistent: facts that cannot all be true.
  std::vector<ConflictingFact> conflict;
  /// Without any one of them, the rest were shown to fit.
  bool minimal = false;
  std::string argument;
  /// The facts would fit if each decimal and percentage were read as rounded; or if rows could be split.
  bool fits_when_rounded = false;
  bool fits_when_fractional = false;
  /// If asked for: a data set that fits, as CSV, or else the proof that none does.
  std::string witness;
  std::string proof;
};

struct ProofCheck {
  bool accepted = false;
  /// If accepted, each claim in words. If not, why.
  std::vector<std::string> claims;
  std::string objection;
};

}  // namespace freqbound
