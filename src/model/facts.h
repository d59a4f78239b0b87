#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "freqbound/types/answer.h"
#include "model/formula.h"

namespace fb {

// Both ends are included. An end that is missing is infinite.
struct Range {
  std::optional<Rational> lower{};
  std::optional<Rational> upper{};

  [[nodiscard]] bool exact() const { return lower && upper && *lower == *upper; }
  [[nodiscard]] bool holds(const Rational& value) const {
    return (!lower || *lower <= value) && (!upper || value <= *upper);
  }
};

struct PrintedTable;
struct Release;

// Where a fact was stated.
struct Origin {
  // Null for a fact that a summary gives.
  std::shared_ptr<const std::string> file{};
  std::uint32_t line = 0;
  // What to call the place when "line N" will not do, such as the cell of a table.
  std::string label{};
  // For a figure of a published table: the table, which the source keeps alive, and its cell by number.
  const PrintedTable* table = nullptr;
  std::uint32_t cell = 0;
};

// "The quantity lies in the range". A rate `F given G: a..b` means a[G] <= [F & G] <= b[G], and in whole
// rows also [G] >= 1.
struct Fact {
  Quantity quantity;
  Range range;
  // The range is a share of all rows, or of the condition's; else it is a count.
  bool share = false;
  Origin origin{};
  // For an exact share written with a point or a percent sign: one unit of its last digit.
  std::optional<Rational> last_digit{};
};

struct Facts {
  Schema schema;
  std::vector<Fact> facts;
  // Set if they were read from published tables.
  std::shared_ptr<const Release> release{};
};

using freqbound::Unit;

// A count of 0 is as much a share, so it does not decide the unit.
inline bool states_count(const Fact& fact) {
  const auto nonzero = [](const std::optional<Rational>& end) { return end && !end->is_zero(); };
  return !fact.share && (nonzero(fact.range.lower) || nonzero(fact.range.upper));
}

inline bool states_total(const Fact& fact) {
  return !fact.share && !fact.quantity.linear && fact.quantity.terms[0].formula.is_true();
}

}  // namespace fb
