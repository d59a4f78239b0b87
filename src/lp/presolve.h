// A row with one free column is only a limit on that column, and a fixed column is only a constant. In a
// published table that leaves just the hidden cells. Every reduction can be undone on multipliers, so a
// bound on the smaller program becomes a bound that cites the original rows.
#pragma once

#include <span>
#include <vector>

#include "lp/program.h"

namespace fb {

class Presolve {
 public:
  // Replaces `program`, whose columns are limited only by 0 below, with the smaller one.
  explicit Presolve(Program& program);

  // The original number of a variable of the smaller program.
  [[nodiscard]] std::size_t original_variable(std::size_t variable) const {
    return reduced() ? kept_[variable] : variable;
  }
  [[nodiscard]] std::vector<Integer> reduce_cost(std::vector<Integer> cost) const;
  // What the fixed columns add to the cost.
  [[nodiscard]] Integer fixed_cost(std::span<const Integer> cost) const;
  // For a direction, the fixed columns are 0.
  [[nodiscard]] Fractions restore_columns(Fractions x, bool direction) const;
  // Multipliers on the original rows that prove the same with no limits on the columns but 0. `cost` is by
  // original column, over the multipliers' denominator.
  [[nodiscard]] std::vector<Integer> restore_multipliers(std::vector<Integer> multipliers,
                                                         std::span<const Integer> cost) const;

 private:
  // A row that tightened a column's limits. Its entry there is `sign`.
  struct Tightening {
    std::uint32_t row;
    std::uint32_t column;
    int sign;
    bool lower;
    bool upper;
  };

  [[nodiscard]] bool reduced() const { return !tightenings_.empty(); }
  bool tighten(std::uint32_t row, std::uint32_t column, const Integer& entry);
  std::vector<bool> reduce_rows();
  Program build_smaller(const std::vector<bool>& dropped);

  // Its limits are those after tightening, with the fixed columns taken out of the rows.
  Program original_;
  std::vector<Tightening> tightenings_;
  std::vector<std::size_t> kept_;
  std::size_t kept_rows_ = 0;
};

}  // namespace fb
