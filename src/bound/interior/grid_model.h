// A Problem as a GridProgram. An equation in which all features but one are known gives that one, so complete
// marginals become one row for each feature, however they were stated, and redundant facts vanish.
#pragma once

#include <ankerl/unordered_dense.h>

#include <memory>
#include <optional>
#include <vector>

#include "bound/engine.h"
#include "bound/interior/grid_layout.h"
#include "lp/interior/grid_program.h"

namespace fb {

class GridModel {
 public:
  // Null if it has too many rows, sets or digits, or the budget runs out. The targets are the rows of costs.
  static std::unique_ptr<GridModel> build(const Problem& problem, const Targets& targets,
                                          const CellGrid& cells, Budget& budget);

  [[nodiscard]] const GridProgram& program() const { return program_; }
  [[nodiscard]] const GridLayout& layout() const { return layout_; }
  // The program counts rows in units of 1 / scale.
  [[nodiscard]] const Integer& scale() const { return scale_; }
  // The multipliers on the problem's constraints that amount to these on the program's rows, times `unit`.
  [[nodiscard]] std::vector<std::pair<const Constraint*, Rational>> uses(
      const std::vector<Integer>& multipliers, const Rational& unit) const;

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  // A constraint, divided by `step`.
  struct Stated {
    const Constraint* constraint;
    Rational step;
    FeatureRow sum;
    Range range;
    // The program's row for what is left of it without the known features.
    std::uint32_t row = kNone;
  };
  // Each has the program's row of the same number.
  struct Known {
    std::uint32_t feature;
    Rational value;
    // The equation that gave it, and its coefficient there.
    std::size_t stated;
    std::int64_t coefficient;
  };

  GridModel(const Problem& problem, const CellGrid& cells);
  std::uint32_t place_of(std::uint32_t feature);
  std::optional<FeatureRow> sum_of(const LinearForm& form, const Rational& step, std::size_t most_features,
                                   Budget& budget);
  bool state(const Constraint& constraint, Budget& budget);
  bool learn_from(std::size_t stated);
  void write_rows(const Problem& problem);
  void write_emptying(Budget& budget);

  GridLayout layout_;
  GridProgram program_;
  Integer scale_ = 1;
  std::vector<Stated> stated_;
  std::vector<Known> known_;
  // A feature's place in the matrix by its number, and its row by its place.
  ankerl::unordered_dense::map<std::uint32_t, std::uint32_t> places_;
  std::vector<std::uint32_t> known_rows_;
};

}  // namespace fb
