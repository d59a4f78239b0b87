// Weak duality over a whole grid, by one transform in integers: the counterpart of lp/dual_bound.h.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lp/dual_bound.h"
#include "lp/interior/grid_program.h"

namespace fb {

// The slack of every cell under whole multipliers. Those too long for 64 bits are cut short, and the error is
// accounted for. It lasts until the scratch is used again.
class ExactSlacks {
 public:
  ExactSlacks(const FeatureMatrix& matrix, std::span<const Integer> multipliers, GridScratch& scratch,
              Budget& budget);

  // No slack in the set is outside these ends. An empty set gives 0 and 0.
  [[nodiscard]] std::pair<Integer, Integer> range(const CellSet& set) const;
  // Exactly: up to `most` cells of the set with a negative slack. Nothing if the budget runs out.
  [[nodiscard]] std::optional<std::vector<std::uint32_t>> negative(const CellSet& set,
                                                                   std::size_t most) const;
  // Cells that are left out certainly have a positive slack.
  [[nodiscard]] CellSet not_positive() const;

 private:
  const FeatureMatrix& matrix_;
  std::span<const Integer> multipliers_;
  Budget& budget_;
  std::int64_t* slacks_;
  // The true slack is within error_ of slacks_, times scale_.
  Integer scale_ = 1;
  std::int64_t error_ = 0;
};

// The sum of each multiplier times the limit that its sign selects. One that has no such limit becomes 0.
Integer value_at_limits(const GridProgram& program, std::vector<Integer>& multipliers);

// The bound that multipliers of the right signs prove once the total's has taken up their least slack.
// Nothing if it is minus infinity.
std::optional<DualBound> repair_with_total(const GridProgram& program, Fractions multipliers,
                                           const Integer& least_slack);

// The same for any multipliers, if only `cells` have weight.
std::optional<DualBound> prove_grid_bound(const GridProgram& program, const CellSet& cells,
                                          Fractions multipliers, GridScratch& scratch, Budget& budget);
// The same with no cost. Nothing unless the bound is above 0.
std::optional<DualBound> prove_grid_contradiction(const GridProgram& program, const CellSet& cells,
                                                  Fractions multipliers, GridScratch& scratch,
                                                  Budget& budget);

}  // namespace fb
