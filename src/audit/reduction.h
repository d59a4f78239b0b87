// What a reader does with a pencil, in exact integers: fix a cell that a line leaves no choice, narrow cells
// by what the rest of their line can hold, and use an equation to write one cell in terms of others. A
// published table shrinks to the few numbers that are really free. The whole solutions stay the same.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "lp/program.h"

namespace fb {

// Variables, in rising order, with coefficients that are not 0.
using Terms = std::vector<std::pair<std::uint32_t, Integer>>;

struct Sum {
  Terms terms{};
  Integer constant{};
};

struct LimitedSum {
  Terms terms;
  Limits limits;
};

// Divides the terms so that they have no common factor and the first is positive. Returns the divisor.
Integer make_primitive(Terms& terms);
// Of factor * x, for an x within the limits.
Limits scaled(const Limits& limits, const Integer& factor);
void shift(Limits& limits, const Integer& by);
// Keeps what both allow.
void narrow_to(Limits& limits, const Limits& other);
// The values that the terms can take with each variable within its limits.
Limits reach_of(const Terms& terms, std::span<const Limits> limits);

class Reduction {
 public:
  // The variables are the program's columns.
  Reduction(const Program& program, Budget& budget);

  // No whole solution exists. Nothing else is then meaningful.
  [[nodiscard]] bool contradictory() const { return contradictory_; }
  // What is left, over the variables that are still free. The terms are primitive, and differ between rows.
  [[nodiscard]] const std::vector<LimitedSum>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Limits>& limits() const { return limits_; }
  [[nodiscard]] bool is_free(std::uint32_t variable) const { return !definitions_[variable]; }
  // The sum of these columns, in the free variables.
  Sum express(std::span<const std::uint32_t> columns);

 private:
  // What a pass over the rows achieved.
  struct Progress {
    bool eliminated = false;
    bool narrowed = false;
  };

  Progress pass(std::size_t most_fill, Budget& budget);
  [[nodiscard]] bool is_current(const Terms& terms) const;
  void bring_up_to_date(const Terms& terms);
  Sum expand(const Terms& terms);
  // False if the row says nothing more than its variables' limits do.
  bool tidy(LimitedSum& row);
  bool narrow_variables(const LimitedSum& row);
  void narrow(std::uint32_t variable, const Limits& limits);
  void eliminate_with(LimitedSum& row, std::size_t most_fill);
  void merge_equal_rows();
  void drop_empty_rows();

  std::vector<LimitedSum> rows_;
  // By variable. A definition may name variables that were eliminated after it was made.
  std::vector<Limits> limits_;
  std::vector<std::optional<Sum>> definitions_;
  std::vector<std::uint32_t> occurrences_;
  std::vector<Integer> scratch_;
  Progress progress_;
  bool contradictory_ = false;
};

}  // namespace fb
